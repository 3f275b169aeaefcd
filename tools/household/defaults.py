"""What a message says of servings, units and the profile as a whole."""

import re

from tools.household.marking import marked
from tools.household.profile import Units
from tools.household.wording import WORDS, next_is, spoken
from tools.measure.scale_wish import read_count, with_digits
from tools.measure.wishes import plain as plain_wish


def servings_told(message: str) -> int | None:
    if "servings" in forgotten_defaults(message):
        return None
    text = with_digits(spoken(message))
    if size := WORDS.find("household_size", text):
        return int(next(filter(None, size.groups()))) or None
    if members := WORDS.find("adults_and_one", text):
        return int(members["adults"]) + 1
    count = read_count(WORDS["{not_a_head_count}"].sub(";", with_digits(plain_wish(message))))
    if not count or count.is_extra or not count.of_people or count.wanted.denominator != 1:
        return None
    return int(count.wanted) or None


def units_told(message: str) -> Units | None:
    """ "Grams, not cups" and "I hate cups" both mean metric; "2 cups of rice" means neither."""
    text = spoken(message)
    if "units" in forgotten_defaults(message) and not re.search(r"[,.;] \w", text):
        return None
    wanted: list[Units] = []
    refused: list[Units] = []
    for found in WORDS["(?:(?P<metric>{metric})|{us})(?: (?:and|or) (?:{metric}|{us}))*"].finditer(text):
        lead = text[: found.start()]
        if not WORDS.find("measured", lead):
            is_refused = WORDS.find("refused", lead) or next_is("refused_after", text, found.end())
            (refused if is_refused else wanted).append("metric" if found["metric"] else "us")
    if wanted:
        return wanted[-1] if len(set(wanted)) == 1 or " to " in text else None
    return ("us" if refused[0] == "metric" else "metric") if refused else None


def forgotten_defaults(message: str) -> set[str]:
    """Of "servings" and "units", those that the message asks to drop."""
    found = WORDS["{forgetting}"].findall(text := spoken(message)) + WORDS["{no_default}"].findall(text)
    # "Reset my servings to 4" sets them.
    dropped = [what for what in found if not re.search(r"(?:servings|portions|units) to \w", what)]
    return {name for name in ("servings", "units") for what in dropped if WORDS.find(name, what)}


def asks_to_see(message: str) -> bool:
    return bool(WORDS.find("see", marked(message).text))


def asks_to_forget_all(message: str) -> bool:
    """It must name the profile, or what Sous knows, or be "forget everything" and no more."""
    text = spoken(message)
    if found := WORDS.find("everything", text):
        lead = text[: found.start()]
        return not (WORDS.find("doubt_before", lead) or WORDS["dont|never|not|how|what"].search(lead))
    return bool(WORDS.find("just_everything", text))

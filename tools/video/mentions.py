"""Foods that are spoken of, and that no order put in. Speech is too loose to let them go."""

from typing import NamedTuple

from tools.base.text import clock
from tools.recipe.flow.lexicon import MADE, VERBS
from tools.recipe.foods import find_foods
from tools.recipe.recipe import Recipe
from tools.recipe.words import stems
from tools.video.chatter import Chatter
from tools.video.script import PATTERNS, word_set
from tools.video.steps import Narration

_MOST = 30
# "Toast the rice" names no bread.
_NOT_FOODS = word_set("everyday_words") | (VERBS.keys() - {"butter", "cream", "flour", "fish"})


class Mention(NamedTuple):
    name: str
    seconds: float

    def __str__(self) -> str:
        return f"{self.name} ({clock(self.seconds)})"


def passing_mentions(narration: Narration, recipe: Recipe) -> tuple[list[Mention], list[Mention]]:
    """Those that may go in, being said in a step or bringing a new allergen, and the others with an allergen."""
    script, chatter = narration.script, Chatter(narration.script)
    listed = {name for item in recipe.ingredients for food in item.foods for name in food.lineage}
    tags = {tag for item in recipe.ingredients for tag in item.contains}
    begins = narration.actions[0].start if narration.actions else 0
    in_steps = {
        (each.start, each.food) for each in narration.terms if each.moment.line in narration.step_lines
    }
    maybe: dict[str, Mention] = {}
    others: dict[str, Mention] = {}
    for food, start, end in find_foods(script.text):
        mention = Mention(script.text[start:end], script.moments[start].seconds)
        last_word, is_new = stems(mention.name)[-1], not food.contains <= tags
        is_the_dish = last_word in stems(recipe.title) and (food.group == "prepared" or not is_new)
        if is_the_dish or mention.name in _NOT_FOODS:
            continue
        stays_out = chatter.is_chatter(start) or PATTERNS["stays_out"].search(chatter.clause_at(start))
        is_lost = (
            (start, food) in in_steps
            and food.name not in listed
            and not any(food.is_a(each.name) for item in recipe.ingredients for each in item.foods)
            and not (food.vague or food.group == "other" or last_word in MADE)
        )
        if (is_new or is_lost) and not stays_out and mention.seconds >= begins and food.group != "prepared":
            maybe.setdefault(food.name, mention)
        elif is_new or (food.contains and not (food.name in listed or last_word in MADE)):
            others.setdefault(food.name, mention)
    return list(maybe.values())[:_MOST], [each for name, each in others.items() if name not in maybe][:_MOST]

"""Numbers as cooks write them."""

import re
import unicodedata
from fractions import Fraction

from tools.recipe.number_words import SPELLED, spelled_value

_SIGNS = {Fraction(unicodedata.numeric(sign)).limit_denominator(10): sign for sign in "½⅓⅔¼¾⅕⅖⅗⅘⅙⅚⅛⅜⅝⅞"}
_VALUE_OF_SIGN = {sign: value for value, sign in _SIGNS.items()}

_FRACTION = rf"(?:[{''.join(_VALUE_OF_SIGN)}]|\d{{1,2}} ?[/⁄∕] ?(?:[2-9]|1[026]|32|64)(?!\d))"
DIGITS = (
    rf"(?:(?:\d{{1,3}}(?: and | ?& ?|[ -]|(?=[^\d])))?{_FRACTION}"
    r"|\d{1,3} and a half|[1-9]\d{0,2}(?:,\d{3})+(?!\d)|\d{1,6}[.,]\d{1,6}|\.\d{1,6}|(?!0\d)\d{1,6})"
)
NUMBER = rf"(?:{DIGITS}|{SPELLED})"


def parse_number(text: str, *, thousands: bool = True) -> Fraction:
    """`thousands` says whether "1,250" is over a thousand, as with grams, or a decimal, as with kilos."""
    if text[:1].isalpha() and (spelled := spelled_value(text)) is not None:
        return spelled
    if thousands and re.fullmatch(r"[1-9]\d{0,2}(?:[,. ]\d{3})+", text):
        return Fraction(re.sub(r"\D", "", text))
    text = text.lower().replace("a half", "½")
    if part := re.search(rf"(?<!\d){_FRACTION}$|[^\d]$", text):
        whole = re.sub(r"\D", "", text[: part.start()]) or "0"
        return int(whole) + (_VALUE_OF_SIGN.get(part[0]) or Fraction(re.sub(r" ?[/⁄∕] ?", "/", part[0])))
    return Fraction(text.replace(",", ".") if text.count(",") == 1 else text.replace(",", ""))


def exact(number: float | str | Fraction) -> Fraction:
    """A third, given as 0.3333333333333333, is a third."""
    return Fraction(number).limit_denominator(10**6)


def nearest(value: Fraction, denominators: tuple[int, ...]) -> Fraction:
    options = (Fraction(int(value * each + Fraction(1, 2)), each) for each in (1, *denominators))
    return min(options, key=lambda option: abs(option - value))


def as_fraction(value: Fraction) -> str:
    whole, part = divmod(value, 1)
    if not part:
        return str(whole)
    return f"{whole or ''}{_SIGNS[part]}" if part in _SIGNS else f"{whole or ''} {part}".strip()


def as_decimal(value: Fraction) -> str:
    return f"{float(value):.4f}".rstrip("0").rstrip(".")

"""Times as a recipe writes them."""

from fractions import Fraction

from tools.recipe.numbers import as_fraction


def _rounded(minutes: float) -> int:
    step = 1 if minutes < 25 else 5 if minutes < 120 else 30
    return max(1, step * round(minutes / step))


def written_time(least: float, most: float | None = None) -> str:
    """Rounded as a cook would: "30 seconds", "18–24 minutes", "1½ hours"."""
    most = most or least
    if most < 1:
        return f"{max(10, 10 * round(most * 6))} seconds"
    ends = list(dict.fromkeys((_rounded(least), _rounded(most))))
    if ends[0] >= 60 and all(end % 15 == 0 for end in ends):
        return f"{'–'.join(as_fraction(Fraction(end, 60)) for end in ends)} hour{'s' * (ends[-1] > 60)}"
    return f"{'–'.join(map(str, ends))} minute{'s' * (ends[-1] > 1)}"


def exact_time(least: float, most: float) -> str:
    """A time that the cook gave, which is not ours to round."""
    if most < 1 or (least >= 60 and least % 15 == most % 30 == 0):
        return written_time(least, most)
    return f"{'–'.join(dict.fromkeys(f'{end:g}' for end in (least, most)))} minute{'s' * (most > 1)}"

"""`sous profile`."""

from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer import Argument, Context, Option

from assistant import output
from assistant.commands.common import Json, opened
from tools.base.errors import BadInput

if TYPE_CHECKING:
    from tools.household.profile import Profile

app = typer.Typer()


def _show(found: "Profile", *, as_json: bool) -> None:
    output.result(found, asdict(found), as_json=as_json)


@app.callback(invoke_without_command=True)
def profile(context: Context, as_json: Json = False) -> None:
    """Show or change the household's allergies, diets, dislikes, servings and units."""
    if context.invoked_subcommand is None:
        with opened(context) as sous:
            _show(sous.household.profile, as_json=as_json)


@app.command()
def add(
    context: Context,
    what: Annotated[list[str], Argument(help="A diet, an allergen or a food.")],
    reason: Annotated[
        str | None,
        Option(
            help="allergy, diet or dislike. By default a diet is a diet and all else an allergy.",
            autocompletion=lambda: ["allergy", "diet", "dislike"],
        ),
    ] = None,
    person: str = "you",
    as_json: Json = False,
) -> None:
    """Remember something that is not to be eaten."""
    from tools.household.profile import as_restriction

    why: Any = reason or ("diet" if as_restriction(" ".join(what)).is_diet else "allergy")
    with opened(context) as sous:
        _show(sous.household.remember(" ".join(what), why, person), as_json=as_json)


@app.command()
def remove(
    context: Context,
    what: list[str],
    person: Annotated[str, Option(help="Everyone by default.")] = "",
    as_json: Json = False,
) -> None:
    """Forget a diet, an allergen or a food."""
    with opened(context) as sous:
        before = sous.household.profile
        if (after := sous.household.forget(" ".join(what), person)) == before:
            raise BadInput(
                f"The profile has nothing about {' '.join(what)}{f' for {person}' if person else ''}."
            )
    _show(after, as_json=as_json)


@app.command("set")
def set_(
    context: Context,
    servings: Annotated[int | None, Option(help="For new recipes; 0 forgets it.")] = None,
    units: Annotated[
        str | None,
        Option(help="metric or us; none forgets it.", autocompletion=lambda: ["metric", "us", "none"]),
    ] = None,
    as_json: Json = False,
) -> None:
    """Set the usual servings and units."""
    system: Any = None if units == "none" else units
    with opened(context) as sous, sous._database.transaction():
        if servings is not None:
            sous.household.set_servings(servings or None)
        after = sous.household.set_units(system) if units else sous.household.profile
    _show(after, as_json=as_json)


@app.command()
def clear(context: Context, as_json: Json = False) -> None:
    """Forget the whole profile."""
    with opened(context) as sous:
        output.aside(f"Forgotten:\n{sous.household.profile}")
        _show(sous.household.clear(), as_json=as_json)

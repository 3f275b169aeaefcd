"""What the chat can do: one LangChain tool for each intent, defined once for the router and for models."""

import re
from collections.abc import Callable
from functools import cache
from pathlib import Path

from langchain_core.runnables import RunnableConfig
from langchain_core.tools import BaseTool, StructuredTool
from pydantic import BaseModel, Field

from graphs import looking
from graphs.coding import code, plan_answer
from graphs.follow_ups import PURPOSES, mentions
from graphs.recipe_graph import make_recipe
from graphs.remembering import remember
from graphs.routing.intents import Intent, Request
from graphs.turn import Turn
from graphs.undoing import undo
from graphs.wording import UNSURE, foods_seen, headline, is_unsure, provenance
from tools.answer.amounts import as_added
from tools.base.errors import Declined, Unclear
from tools.base.text import joined
from tools.cookbook.files import read_recipes
from tools.cookbook.store import NewRecipe
from tools.customize import customize as customizing
from tools.customize.method import unsafe_reason
from tools.generate.wish import read_wish
from tools.household.profile import described
from tools.nutrition.reply import nutrition_reply
from tools.recipe.change import Change
from tools.recipe.recipe import Recipe
from tools.recipe.restrictions import Restriction, avoidables_in, conflicts, warnings_for

_SEARCH_RESULTS = 5
NOT_BUILT = (Intent.SHOPPING, Intent.COOK, Intent.IMAGES, Intent.VIDEO)


def introduce(turn: Turn, recipe: Recipe) -> None:
    turn.say(headline(recipe), provenance(recipe), *(recipe.origin.remarks if recipe.origin else ()))


def recipe(turn: Turn, request: str) -> None:
    """Make a new recipe from the attached photo, a dish's name, or the foods at hand."""
    verdict = make_recipe(turn.kitchen, turn.photo(), request, turn.dialogue.guests)
    asked = [each for each in read_wish(request).unwanted if each.is_diet or each.tags]
    turn.open(verdict.recipe, asked)
    introduce(turn, verdict.recipe)
    choices = (verdict.recipe, *verdict.others)
    turn.offer_choices(choices, asked)
    numbered = "  ".join(f"{number}. {each.title}" for number, each in enumerate(choices, 1))
    if is_unsure(verdict.recipe):
        turn.say(UNSURE)
        turn.say(
            f"Which is it? {numbered}" if verdict.others else "",
            "Give a number, or tell me its name or what is in it.",
        )
    elif verdict.others and verdict.from_foods:
        turn.say(f"Or pick another: {numbered}")


def ingredients(turn: Turn, request: str) -> None:
    """Name the foods in the attached photo."""
    if photo := turn.photo():
        dish, foods = looking.identify(turn.kitchen, photo, titled=True)
        turn.say(dish and f"It looks most like {dish}.", foods_seen(foods))
    elif turn.version:
        turn.say(*(f"• {item}" for item in turn.recipe.ingredients))
    else:
        raise Unclear("Which photo? Paste or drag its path here.")


def customize(turn: Turn, request: str) -> None:
    """Change the open recipe: swap, add or remove foods; diet, taste, calories, time, equipment or detail."""
    before, model = turn.recipe, turn.kitchen.model
    assert turn.version
    new = [
        each.restriction
        for each in turn.told
        if not each.restriction.person and each.restriction.reason != "dislike"
    ]
    asked = list(dict.fromkeys((*turn.version.asked, *new)))
    try:
        change = _customized(turn, request)
    except Declined:
        if not turn.version.asked:
            raise
        # "Add bacon" after "make it vegan" is a change of mind. An allergy, or a person's diet, never gives way.
        firm = [*turn.people, *(each for each in asked if each.reason == "allergy")]
        change = customizing.customize(before, request, firm, model, turn.kitchen.hints.of)
        asked = [each for each in asked if not any(map(each.rules_out, change.recipe.ingredients))]
        turn.say(
            *(
                f"This is no longer {each.what if each.is_diet else f'free of {each.what}'}."
                for each in turn.version.asked
                if each not in asked
            )
        )
    if not change.edits and turn.before.just_told and turn.before.just_did == "change" and not turn.told:
        turn.say("I changed it as soon as you told me.")
    turn.apply(change, (Intent.CUSTOMIZE, request), asked)
    turn.say("" if change.summary else "Nothing in the recipe needed changing for that.")


def _customized(turn: Turn, request: str) -> Change:
    try:
        return turn.trials.change(Request(Intent.CUSTOMIZE, request))
    except Unclear:
        if not turn.kitchen.model.abilities.writes:
            raise
    kitchen = turn.kitchen
    return customizing.customize(turn.recipe, request, turn.restrictions, kitchen.model, kitchen.hints.of)


def scale(turn: Turn, request: str) -> None:
    """Scale the open recipe by a factor, to a number of servings, to a pan, or to how much of a food there is."""
    turn.apply(turn.trials.change(Request(Intent.SCALE, request)), (Intent.SCALE, request))


def convert(turn: Turn, request: str) -> None:
    """Convert the open recipe's units: metric, US, weights, cups, Celsius or Fahrenheit."""
    turn.apply(turn.trials.change(Request(Intent.CONVERT, request)), (Intent.CONVERT, request))


def nutrition(turn: Turn, request: str) -> None:
    """Give the open recipe's calories and nutrients."""
    turn.say(nutrition_reply(turn.recipe, request), as_added(request, turn.recipe))


def question(turn: Turn, request: str) -> None:
    """Answer a question about the open recipe or about cooking. Changes nothing."""
    open_recipe = turn.recipe if turn.version else None
    if open_recipe and (danger := unsafe_reason(open_recipe, request)):
        raise Declined(danger)
    if open_recipe and turn.people and mentions("suits_them", request) and not avoidables_in(request):
        turn.say(*_against(open_recipe, turn.people), "Source: the recipe's ingredients.")
        return
    if open_recipe and (plan := plan_answer(open_recipe, request)):
        turn.say(plan, "Source: the recipe's steps.")
        return
    answer = turn.kitchen.answerer.answer(
        request, open_recipe, turn.before.question, restrictions=turn.restrictions
    )
    may_offer = not (answer.source or turn.dialogue.suspected or mentions("leave_it", request))
    if may_offer and open_recipe and turn.trials.is_plain(Intent.CUSTOMIZE, request):
        turn.dialogue.offer = request
        turn.say(
            'I have no answer to that, but I can try it as a change to the recipe. Say "yes" and I will.'
        )
        return
    turn.say(answer.text, answer.source and f"Source: {answer.source}.")
    turn.dialogue.question = request[:500]
    if answer.suggestion and open_recipe and not turn.dialogue.suspected:
        turn.dialogue.offer = answer.suggestion
        turn.say(f'Say "yes" and I will {answer.suggestion}.')


def _against(recipe: Recipe, people: list[Restriction]) -> list[str]:
    broken = {found.restriction for found in conflicts(recipe, people) if found.certain}
    clear = joined(described(each) for each in people if each not in broken)
    return [*warnings_for(recipe, people), clear and f"I found nothing listed that goes against: {clear}."]


def search(turn: Turn, request: str) -> None:
    """Search the cookbook by words or by the attached photo."""
    people = turn.people
    found = looking.search(turn.kitchen, turn.photo(), request, _SEARCH_RESULTS, people)
    turn.offer_choices(found)
    turn.say(*(f"{number}. {headline(each)}" for number, each in enumerate(found, 1)))
    turn.say("Give a number to open one." if found else "I found nothing like that in the cookbook.")
    if people:
        turn.say(
            f"Left out: recipes that go against {joined(dict.fromkeys(map(str, people)))}, or that I could not check."
        )


def import_(turn: Turn, request: str) -> None:
    """Import recipes from the attached file or folder."""
    sources = [
        each.source
        for each in turn.attachments
        if each.kind != "photo" and isinstance(each.source, str | Path)
    ]
    if not sources:
        raise Unclear("Which file or folder? Paste or drag its path here, or paste the recipe itself.")
    for source in sources:
        result = turn.kitchen.cookbook.add(source)
        turn.say(str(result))
        if result.added + result.unchanged == 1:
            only = next(
                each for each in read_recipes(Path(source).expanduser()) if isinstance(each, NewRecipe)
            )
            turn.open(only.recipe)
            introduce(turn, only.recipe)


def save(turn: Turn, request: str) -> None:
    """Save the open recipe to the user's cookbook."""
    added = turn.kitchen.cookbook.add(turn.recipe).added
    turn.say(f'Saved "{turn.recipe.title}" to your cookbook.' if added else "It is already in your cookbook.")
    if turn.attachments or re.search(r"export|pdf|json|file|print|html|markdown", request, re.I):
        turn.say(f"I wrote no file. For one, run: sous show --conversation {turn.conversation} > recipe.md")


def chat(turn: Turn, request: str) -> None:
    """Greetings, thanks, help with Sous, and anything that is not about cooking."""
    if not request or re.search(
        r"^help\W*$|what (?:can|do) you|commands|how (?:do i use|does this work)", request, re.I
    ):
        turn.say("Type in your own words, or use a command:")
        turn.say(
            *(
                f"/{intent}  {purpose}"
                for intent, purpose in PURPOSES.items()
                if intent not in (*NOT_BUILT, Intent.CHAT)
            )
        )
        turn.say("Also /redo, /forget and /help.")
    elif re.search(r"\b(?:thank\w*|thx|cheers|ta|bye|goodbye|great|perfect|lovely|nice)\b", request, re.I):
        turn.say("Happy cooking.")
    elif not turn.notices:
        hint = (
            "Ask about this recipe or tell me what to change"
            if turn.version
            else "Show me a photo, name a dish or say what you have"
        )
        turn.say(
            f"I'm Sous, a program that helps with cooking and nothing else. {hint}; /help lists the rest."
        )


def _not_built(intent: Intent) -> Callable[[Turn, str], None]:
    def decline(turn: Turn, request: str) -> None:
        raise Declined(f"This version of Sous cannot {PURPOSES[intent]}.")

    decline.__doc__ = f"The user wants Sous to {PURPOSES[intent]}."
    return decline


class Arguments(BaseModel):
    request: str = Field(description="What the cook asks for, in their own words.")


def _tool(name: str, act: Callable[[Turn, str], None]) -> BaseTool:
    def run(request: str, config: RunnableConfig) -> None:
        act(config["configurable"]["turn"], request)

    return StructuredTool.from_function(run, name=name, description=act.__doc__, args_schema=Arguments)


@cache
def chat_tools() -> dict[Intent, BaseTool]:
    built = (
        recipe,
        ingredients,
        customize,
        scale,
        convert,
        nutrition,
        question,
        code,
        search,
        import_,
        save,
        remember,
        undo,
        chat,
    )
    actions = {Intent(act.__name__.rstrip("_")): act for act in built} | {
        intent: _not_built(intent) for intent in NOT_BUILT
    }
    return {intent: _tool(intent, act) for intent, act in actions.items()}

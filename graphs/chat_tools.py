"""What the chat can do: one LangChain tool for each intent, defined once for the router and for models."""

import re
from collections.abc import Callable
from functools import cache

from langchain_core.runnables import RunnableConfig
from langchain_core.tools import BaseTool, StructuredTool
from pydantic import BaseModel, Field

from graphs import looking
from graphs.coding import code, plan_answer
from graphs.cooking import cook
from graphs.filing import import_, save
from graphs.follow_ups import PURPOSES, mentions
from graphs.guarding import busy_with
from graphs.picturing import images
from graphs.recipe_graph import make_recipe
from graphs.remembering import remember
from graphs.rewording import as_a_look
from graphs.routing.intents import Intent, Request
from graphs.searching import search
from graphs.shopping import shopping
from graphs.turn import Turn
from graphs.undoing import undo
from graphs.watching import video
from graphs.wording import UNSURE, foods_seen, is_unsure
from tools.answer.amounts import as_added
from tools.base.errors import Declined, Unclear
from tools.base.text import joined
from tools.customize import customize as customizing
from tools.customize.method import unsafe_reason
from tools.generate.wish import read_wish
from tools.household.profile import described
from tools.nutrition.reply import nutrition_reply
from tools.recipe.change import Change
from tools.recipe.recipe import Recipe
from tools.recipe.restrictions import Restriction, avoidables_in, conflicts, warnings_for


def recipe(turn: Turn, request: str) -> None:
    """Make a new recipe from the attached photo, a dish's name, or the foods at hand."""
    verdict = make_recipe(turn.kitchen, turn.photo(), request, turn.dialogue.guests)
    asked = [each for each in read_wish(request).unwanted if each.is_diet or each.tags]
    turn.open(verdict.recipe, asked)
    turn.introduce(verdict.recipe)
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
    turn.dialogue.wished = request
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
    if not answer.source and (look := as_a_look(turn, request)):
        cook(turn, look)
        return
    may_offer = not (answer.source or turn.dialogue.suspected or mentions("leave_it", request))
    may_offer &= not mentions("asks_no_change", request)
    if may_offer and open_recipe and turn.trials.is_plain(Intent.CUSTOMIZE, request):
        change = turn.trials.change(Request(Intent.CUSTOMIZE, request))
        turn.dialogue.offer = request if change.edits else ""
        turn.say(
            *(change.remarks if not change.edits else ()),
            'I can make that change to the recipe. Say "yes" and I will.' * bool(change.edits),
        )
        return
    turn.say(answer.text, answer.source and f"Source: {answer.source}.")
    turn.dialogue.question = request
    if answer.suggestion and open_recipe and not turn.dialogue.suspected:
        turn.dialogue.offer = answer.suggestion
        turn.say(f'Say "yes" and I will {answer.suggestion}.')


def _against(recipe: Recipe, people: list[Restriction]) -> list[str]:
    broken = {found.restriction for found in conflicts(recipe, people) if found.certain}
    clear = joined(described(each) for each in people if each not in broken)
    return [*warnings_for(recipe, people), clear and f"I found nothing listed that goes against: {clear}."]


def chat(turn: Turn, request: str) -> None:
    """Greetings, thanks, help with Sous, and anything that is not about cooking."""
    if not request or re.search(
        r"^help\W*$|what (?:can|do) you|commands|how (?:do i use|does this work)", request, re.I
    ):
        turn.say("Type in your own words, or use a command:")
        turn.say(
            *(f"/{intent}  {purpose}" for intent, purpose in PURPOSES.items() if intent is not Intent.CHAT)
        )
        turn.say("Also /redo, /forget and /help.")
    elif turn.version and mentions("praise", request) and not mentions("a_question", request):
        turn.say("Glad to hear it.")
    elif re.search(r"\b(?:thank\w*|thx|cheers|ta|bye|goodbye|great|perfect|lovely|nice)\b", request, re.I):
        turn.say("Happy cooking.")
    elif look := as_a_look(turn, request):
        cook(turn, look)
    elif (busy := busy_with(turn)) and not mentions("a_question", request):
        turn.say(f"I'm here when you need {'the list' if Intent.SHOPPING in busy else 'the next step'}.")
    elif not turn.notices:
        hint = (
            "Ask about this recipe or tell me what to change"
            if turn.version
            else "Show me a photo, name a dish or say what you have"
        )
        turn.say(
            f"I'm Sous, a program that helps with cooking and nothing else. {hint}; /help lists the rest."
        )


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
        images,
        video,
        shopping,
        cook,
        remember,
        undo,
        chat,
    )
    actions = {Intent(act.__name__.rstrip("_")): act for act in built}
    return {intent: _tool(intent, act) for intent, act in actions.items()}

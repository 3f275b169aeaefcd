import pytest

from graphs.routing.intents import Intent, Request, Routing
from graphs.second_opinion import reconsidered
from graphs.trials import Trials
from tests.support import OMELETTE
from tools.recipe.recipe import Recipe


def second_opinion(parts, *, sure=True, runner_up=None):
    requests = tuple(Request(Intent(intent), text) for intent, text in parts)
    words = " ".join(text for _, text in parts)
    routing = reconsidered(
        Routing(requests, sure, runner_up and Intent(runner_up)), words, Trials(Recipe.from_text(OMELETTE))
    )
    return [request.intent.value for request in routing.requests], routing.sure


@pytest.mark.parametrize(
    ("parts", "intents"),
    [
        ([("scale", "leave out the chives")], ["customize"]),
        ([("customize", "put it all in ounces")], ["convert"]),
        ([("scale", "this is for my gran,"), ("customize", "no chives")], ["customize"]),
        ([("scale", "double it"), ("customize", "no chives")], ["scale", "customize"]),
        ([("nutrition", "how could it have fewer calories? go ahead and change it")], ["customize"]),
        ([("question", "is there milk in it?"), ("customize", "my son can't have it")], ["question"]),
        ([("customize", "would feta work instead of cheddar, don't change it")], ["question"]),
        ([("question", "just use feta in place of the cheddar")], ["customize"]),
        ([("save", "cook it and leave it on the counter overnight")], ["customize"]),
        ([("question", "are there nuts in this?"), ("customize", "taking it to school")], ["question"]),
        (
            [("customize", "would feta do the same job as the cheddar? not asking you to change it")],
            ["question"],
        ),
        ([("customize", "anything in here a guest with a milk allergy should worry about")], ["question"]),
        ([("customize", "cooking for someone with a milk allergy, what's got milk")], ["question"]),
        ([("convert", "what is that in ounces")], ["question"]),
        ([("convert", "can I get it in ounces?")], ["convert"]),
        ([("customize", "could you leave out the chives?")], ["customize"]),
        (
            [("customize", "feta instead of cheddar."), ("question", "how long does it keep?")],
            ["customize", "question"],
        ),
        ([("nutrition", "how many calories is it,"), ("customize", "without the cheddar?")], ["nutrition"]),
        ([("question", "can I have the cheddar"), ("convert", "and butter in ounces")], ["convert"]),
        (
            [("customize", "feta for the cheddar"), ("question", "and how long does it keep?")],
            ["customize", "question"],
        ),
        ([("customize", "could do with some ham")], ["customize"]),
        ([("customize", "cut it in half and use feta instead of cheddar")], ["scale", "customize"]),
        ([("convert", "half a batch in ounces")], ["scale", "convert"]),
        ([("scale", "feta instead of cheddar, for 6, in ounces")], ["customize", "scale", "convert"]),
        ([("scale", "triple it but"), ("customize", "don't triple the salt")], ["scale"]),
        ([("question", "I've got feta rather than cheddar, the rest can stay")], ["customize"]),
        ([("question", "could it be dairy free? do it")], ["customize"]),
        ([("customize", "no chives, but don't touch the cheddar")], ["customize"]),
        ([("nutrition", "how much butter do I need in total")], ["question"]),
        ([("customize", "give me the cheddar"), ("convert", "and butter in ounces")], ["convert"]),
        ([("customize", "can we sneak some ham in")], ["customize"]),
        ([("cook", "remind me what goes inside")], ["question"]),
        (
            [("customize", "feta for cheddar"), ("question", "and how many does it feed")],
            ["customize", "question"],
        ),
        ([("customize", "2 eggs is my lot,"), ("recipe", "make the recipe match")], ["scale"]),
        ([("question", "total butter?"), ("convert", "in ounces")], ["question"]),
        ([("question", "what does the cheddar weigh in ounces? write it in the list")], ["convert"]),
        ([("chat", "when is it ready to turn")], ["question"]),
        ([("question", "not sure the eggs are cooked")], ["question"]),
    ],
)
def test_a_sure_reading_gives_way_only_to_better_evidence(parts, intents):
    assert second_opinion(parts) == (intents, True)


@pytest.mark.parametrize(
    ("intent", "runner_up", "text", "acts"),
    [
        ("customize", "question", "no chives", True),
        ("customize", "question", "no chives?", False),
        ("question", "customize", "would it work without chives?", True),
        ("question", "customize", "without chives", False),
    ],
)
def test_a_doubt_is_acted_on_only_where_a_question_cannot_become_a_change(intent, runner_up, text, acts):
    assert second_opinion([(intent, text)], sure=False, runner_up=runner_up) == ([intent], acts)


def test_a_change_that_was_tried_is_not_worked_out_again():
    trials = Trials(Recipe.from_text(OMELETTE))
    request = Request(Intent.SCALE, "double it")
    assert trials.change(request) is trials.change(request)

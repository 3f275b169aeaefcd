from datetime import time
from itertools import pairwise

import pytest

from tests.code.test_program import starters
from tools.base.errors import BadInput
from tools.code.clock import serving_in
from tools.code.code import code_of
from tools.code.questions import form_in, plan_answer
from tools.recipe.recipe import Recipe

BAKE = Recipe.from_lines(
    "Fish Bake",
    ["500 g cod", "200 g yogurt", "2 tbsp olive oil", "200 g spinach"],
    [
        "Heat the oven to 200°C.",
        "Marinate the cod in the yogurt in a baking dish for 2 hours.",
        "Bake for 20 minutes.",
        "Meanwhile, fry the spinach in the oil in a wok for 5 minutes.",
        "Serve the cod with the spinach.",
    ],
)


def test_the_timeline_runs_back_from_dinner():
    assert code_of(BAKE).timeline("dinner at 7").splitlines()[:-1] == [
        "Start at 4:39 pm to eat at 7:00 pm. It takes about 2 h 21 min, of which about 6 min is hands-on.",
        "4:39 pm  Marinate the cod in the yogurt in a baking dish for 2 hours. (step 2)",
        "6:24 pm  Heat the oven to 200°C. (step 1)",
        "6:39 pm  Bake for 20 minutes. (step 3)",
        "6:54 pm  Meanwhile, fry the spinach in the oil in a wok for 5 minutes. (step 4)",
        "6:59 pm  Serve the cod with the spinach. (step 5)",
        "7:00 pm  Ready.",
    ]


def test_a_start_on_an_earlier_day_says_so():
    lines = code_of(BAKE).timeline(time(1)).splitlines()
    assert lines[0].startswith("Start at 22:39 the day before to eat at 01:00.")
    assert (lines[1], lines[3]) == ("The day before:", "On the day:")


def test_the_plan_is_never_shorter_than_the_recipes_own_total():
    recipe = Recipe.from_text("# Soup\n\nTotal: 3 h\n\n- 1 leek\n\n1. Simmer the leek for 30 minutes.")
    schedule = code_of(recipe).schedule
    assert (schedule.minutes, schedule.spare) == (180, 150)


def test_one_cook_does_one_thing_at_a_time_and_waits_for_each_input():
    for recipe in starters(60):
        tasks = code_of(recipe).schedule.tasks
        busy = [task for task in tasks if task.hands_on and task.minutes]
        assert all(first.end <= second.start + 1e-6 for first, second in pairwise(busy))
        ready = {task.triple.output: task.end for task in tasks if task.triple}
        assert all(
            ready.get(name, 0) <= task.start + 1e-6
            for task in tasks
            if task.triple
            for name in task.triple.inputs
        )


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("dinner at 7", time(19)),
        ("breakfast at 7", time(7)),
        ("lunch at 12:30", time(12, 30)),
        ("8.15am", time(8, 15)),
        ("19:45", time(19, 45)),
        ("07:00", time(7)),
        ("we are 6 and eat at half past six", time(18, 30)),
        ("ready by quarter to 8 for 4 people", time(19, 45)),
        ("by noon", time(12)),
        ("dinner for 7", None),
        ("bake at 180 degrees", None),
        ("is it done at 20 minutes", None),
        ("25:00", None),
    ],
)
def test_the_time_to_eat_is_read(words, expected):
    assert getattr(serving_in(words), "at", None) == expected


def test_a_time_that_is_none_is_refused():
    with pytest.raises(BadInput, match="not a time of day"):
        code_of(BAKE).timeline("soon")


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("dinner at 7, when do I start?", "Start at 4:39 pm"),
        ("guests arrive at 19:30", "Start at 17:09"),
        (
            "how much of that is hands-on?",
            "little attention for 2 h in step 2 (marinate) and 20 min in step 3 (bake)",
        ),
        ("what can I do in parallel?", 'During "Bake for 20 minutes" (step 3, 20 min), get on with step 4.'),
        ("what equipment do I need?", "You need: oven, baking dish and wok."),
    ],
)
def test_questions_about_the_plan_are_answered(question, answer):
    assert answer in plan_answer(BAKE, question)


@pytest.mark.parametrize(
    "question",
    [
        "can I freeze it?",
        "when do I add the spinach?",
        "when should I start checking the fish?",
        "is it done at 63 degrees?",
        "is this enough dinner for 7?",
        "what equipment can I use instead of a wok?",
        "can I serve it at 2 parties?",
    ],
)
def test_other_questions_are_left_alone(question):
    assert plan_answer(BAKE, question) is None


@pytest.mark.parametrize(
    ("words", "form"),
    [
        ("as a python script", "python"),
        ("flowchart in mermaid", "mermaid"),
        ("draw the graph", "diagram"),
        ("json please", "json"),
        ("knowledge graph", "triples"),
        ("a schedule", "timeline"),
        ("code it up", None),
    ],
)
def test_the_form_is_read_from_the_request(words, form):
    assert form_in(words) == form


def test_the_diagram_has_a_lane_for_each_pan():
    assert code_of(BAKE).diagram.splitlines() == [
        "1 ● preheat",
        "  │   oven · 200°C",
        "2 │ ● marinate cod, yogurt",
        "  │ │   baking dish · 2 hours",
        "3 ╰─● bake + hot oven",
        "    │   20 minutes",
        "4 ● │ fry spinach, olive oil",
        "  │ │   wok · 5 minutes",
        "5 ●─╯ serve + baked cod and yogurt",
        "  ◆ Fish Bake",
    ]


def test_mermaid_has_an_arrow_for_each_input():
    lines = code_of(BAKE).mermaid.splitlines()
    assert '    t2 -->|"marinated cod and yogurt"| t3' in lines
    assert sum("-->" in line for line in lines) == sum(len(each.inputs) for each in code_of(BAKE).triples) + 1


def test_scenes_say_what_is_in_the_pan():
    scenes = [(each.vessel, each.contents, each.added) for each in code_of(BAKE).scenes[:4]]
    assert scenes == [
        ("", (), ()),
        ("baking dish", ("cod", "yogurt"), ("cod", "yogurt")),
        ("baking dish", ("cod", "yogurt"), ()),
        ("wok", ("spinach", "olive oil"), ("spinach", "olive oil")),
    ]

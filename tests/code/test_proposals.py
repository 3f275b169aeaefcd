import json

import pytest

from tests.support import OMELETTE, ScriptedModel
from tools.base.errors import ModelError
from tools.code.code import code_of
from tools.recipe.recipe import Recipe

SQUID = Recipe.from_lines(
    "Squid", ["1 squid", "1 lemon"], ["Frizzle the squid for 25 minutes.", "Serve with the lemon."]
)
FRY = {
    "step": 1,
    "text": "Frizzle the squid for 25 minutes",
    "inputs": ["squid"],
    "operation": "fry",
    "output": "fried squid",
    "parameters": {"time": "25 minutes"},
}
SERVE = {
    "step": 2,
    "text": "Serve with the lemon",
    "inputs": ["fried squid", "lemon"],
    "operation": "serve",
    "output": "squid dish",
}


def proposing(*triples):
    return ScriptedModel(lambda prompt: json.dumps({"triples": triples}))


def test_a_valid_proposal_fills_the_gap():
    code = code_of(SQUID, proposing(FRY, SERVE))
    assert str(code.triples[0]) == "([squid], fry(time='25 minutes'), fried squid)"
    assert (code.schedule.minutes, code.flow.gaps) == (26, ())
    assert "fried_squid = kitchen.fry(squid, time=" in code.python
    assert "proposed by scripted" in code.remark


@pytest.mark.parametrize(
    ("triples", "reason"),
    [
        ([FRY | {"operation": "os.system"}, SERVE], "is not one of the operations"),
        ([FRY | {"inputs": ["squid", "peanuts"]}, SERVE], "neither a food nor an earlier output"),
        ([FRY | {"parameters": {"time": "5 minutes"}}, SERVE], "is not in that part of step 1"),
        ([FRY | {"parameters": {"x=1); exit(": "squid"}}, SERVE], "is not one of the parameters"),
        ([FRY | {"output": 'a"); exit()'}, SERVE], "a short name of plain words"),
        ([FRY | {"step": 9}, SERVE], "There is no step 9"),
        ([FRY], "No triple covers"),
        ([FRY, SERVE | {"inputs": ["fried squid"]}], "as many gaps as before"),
        (["fry it"], "not a list of triples"),
    ],
)
def test_a_bad_proposal_is_refused_after_a_second_try(triples, reason):
    model = proposing(*triples)
    code = code_of(SQUID, model)
    assert code.triples == code_of(SQUID).triples
    assert reason in code.remark
    assert [reason in prompt for prompt in model.prompts] == [False, True]


def test_the_model_is_asked_only_if_it_is_capable_and_there_is_a_gap():
    small, large = ScriptedModel(), proposing()
    code_of(SQUID, small), code_of(Recipe.from_text(OMELETTE), large)
    assert small.prompts == large.prompts == []


def test_a_model_that_fails_leaves_the_rules():
    def fail(prompt):
        raise ModelError("The server is down.")

    assert (
        code_of(SQUID, ScriptedModel(fail)).remark
        == "The triples come from the rules alone. The server is down."
    )

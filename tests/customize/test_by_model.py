import json

import pytest

from tests.support import OMELETTE, ScriptedModel
from tools.base.errors import Declined, Unclear
from tools.customize.customize import customize
from tools.recipe.recipe import Recipe
from tools.recipe.restrictions import Restriction

RECIPE = Recipe.from_text(OMELETTE)
WISH = "as they would in Lyon"
GRUYERE = {"kind": "replace", "ingredient": "cheddar", "line": "60 g Gruyère, grated"}
WALNUTS = {"kind": "add", "line": "20 g walnuts", "step": 3, "sentence": "Scatter with the walnuts."}


def replying(*replies):
    queue = iter(replies)
    return ScriptedModel(lambda prompt: reply if isinstance(reply := next(queue), str) else json.dumps(reply))


def test_its_edits_are_applied_and_credited():
    change = customize(RECIPE, WISH, model=replying({"edits": [GRUYERE], "remark": "It is nuttier."}))
    assert str(change.recipe.steps[2]) == "Scatter the Gruyère and chives on top, fold and serve."
    assert change.remarks == ("It is nuttier.", "Proposed by scripted.")


def test_it_sees_its_faults_and_tries_once_more():
    model = replying({"edits": [WALNUTS]}, {"edits": [GRUYERE]})
    change = customize(RECIPE, WISH, [Restriction("nuts", "allergy")], model)
    assert change.difference.added == ("60 g Gruyère, grated",)
    assert "goes against: no nuts" in model.prompts[1]


@pytest.mark.parametrize(
    ("reply", "message"),
    [
        ("Sure!", "not a list of edits"),
        ({"edits": [{"kind": "remove_step", "step": 9}]}, "There is no step 9"),
        ({"edits": [{"kind": "add", "line": "200 g chicken breast"}]}, "No step uses the chicken breast"),
    ],
)
def test_two_bad_replies_change_nothing(reply, message):
    with pytest.raises(Declined, match=message):
        customize(RECIPE, WISH, model=replying(reply, reply))


def test_its_refusal_is_passed_on():
    with pytest.raises(Declined, match="That is not about this recipe"):
        customize(RECIPE, WISH, model=replying({"edits": [], "remark": "That is not about this recipe."}))


def test_it_is_not_asked_what_the_rules_know_nor_when_it_is_small():
    capable, small = replying(), ScriptedModel()
    assert customize(RECIPE, "no chives", model=capable).difference.removed == ("1 tbsp chopped chives",)
    with pytest.raises(Unclear):
        customize(RECIPE, WISH, model=small)
    assert capable.prompts == small.prompts == []

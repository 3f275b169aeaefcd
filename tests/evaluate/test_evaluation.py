import json
import sys

import pytest

from assistant import BadInput, ModelError, Recipe
from assistant.cli import main
from assistant.training import evaluate
from tests.support import OMELETTE, ScriptedModel, as_reply, draw_chart
from tools.evaluate.remembered import Memory, RememberedModel
from tools.models.hub import version_of

TRUTH = Recipe.from_text(OMELETTE)


@pytest.fixture
def queries(tmp_path, pizza_photo):
    """A pizza that is said to be an omelette, and a chart that is said to be one too."""
    draw_chart().save(tmp_path / "chart.png")
    rows = (as_reply(TRUTH, photo=name) for name in (pizza_photo.name, "chart.png"))
    (path := tmp_path / "queries.jsonl").write_text("\n".join(rows), "utf-8")
    return path


def test_rows_share_one_set_of_candidates_and_a_second_run_asks_nothing(open_sous, queries):
    model = ScriptedModel(lambda prompt: "{cut" if "Pizza" in prompt else as_reply(TRUTH))
    sous = open_sous(model)
    sous.household.remember("egg", "allergy", "you")
    methods = ["write-1", "write-3", "nearest", "no-retrieval"]
    result = evaluate(sous, queries, methods, limit=1)
    one, three, nearest, alone = result.rows.values()
    assert (one.candidates_passed, one.candidates_asked, one.fell_back) == (0, 1, 1)
    assert (three.candidates_passed, three.candidates_asked, three.fell_back) == (2, 3, 0)
    assert three.measures["f1"].value == alone.measures["f1"].value == 100
    assert one.measures["title_lcs"] == nearest.measures["title_lcs"]
    assert len(model.prompts) == 3 + 1
    assert evaluate(sous, queries, methods, limit=1) == result
    assert len(model.prompts) == 3 + 1


def test_the_command_scores_a_refusal_as_nothing(sous, queries, monkeypatch, capsys):
    monkeypatch.setenv("SOUS_STARTER_COOKBOOK", "false")
    monkeypatch.setenv("SOUS_LOOK", "false")
    monkeypatch.setattr(sys, "argv", ["sous", "eval", str(queries), "--json"])
    with pytest.raises(SystemExit):
        main()
    data = json.loads(capsys.readouterr().out)
    assert (data["photos"], list(data["rows"])) == (2, ["nearest", "adapt-5-no-look"])
    adapted = data["rows"]["adapt-5-no-look"]
    assert (adapted["no_recipe"], adapted["measures"]["passes"]["value"]) == (1, 50)


def test_a_model_that_fails_is_not_scored_as_if_it_had_looked(open_sous, queries, arugula_in_doubt):
    def fail(question):
        raise ModelError("No model.")

    with pytest.raises(ModelError, match="No model"):
        evaluate(open_sous(ScriptedModel(yes=fail)), queries, ["adapt-5"], limit=1)


def test_recipes_that_are_in_the_cookbook_are_pointed_out(sous, queries):
    sous.cookbook.add(TRUTH)
    assert (
        "1 of these recipes are in the cookbook" in evaluate(sous, queries, ["nearest"], limit=1).problems[0]
    )


def test_a_file_without_photos_is_refused(sous, tmp_path):
    (path := tmp_path / "plain.jsonl").write_text(as_reply(TRUTH), "utf-8")
    with pytest.raises(BadInput, match="has a photo"):
        evaluate(sous, path)


def test_an_adapter_trained_again_does_not_get_the_old_ones_answers(tmp_path):
    model, memory = ScriptedModel(str.upper), Memory(tmp_path / "memory.db")
    for trained in (False, False, True):
        if trained:
            (tmp_path / "adapter_model.safetensors").touch()
        remembered = RememberedModel(model, version_of(str(tmp_path)), memory)
        assert remembered.complete(["a", "b", "a"], max_tokens=5) == ["A", "B", "A"]
    memory.close()
    assert model.prompts == ["a", "b", "a", "b"]


@pytest.mark.parametrize(("words", "cause"), [([], "recipes with photos"), (["--epochs", "0"], "at least 1")])
def test_train_heads_says_why_it_cannot(sous, monkeypatch, capsys, words, cause):
    monkeypatch.setenv("SOUS_STARTER_COOKBOOK", "false")
    monkeypatch.setattr(sys, "argv", ["sous", "train", "heads", *words])
    with pytest.raises(SystemExit):
        main()
    assert cause in capsys.readouterr().err

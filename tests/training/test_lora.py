import json
import shutil
import sys
from collections import Counter
from dataclasses import replace
from functools import partial
from random import Random

import numpy as np
import pytest
import torch
from safetensors.torch import load_file

from assistant import Assistant, BadInput, Recipe
from assistant.cli import main
from assistant.training import train_lora
from tools.cookbook.shelf import Encoders
from tools.cookbook.store import Store
from tools.cookbook.vectors import digest
from tools.generate.training import sdra
from tools.generate.training.corpus import corpus_from
from tools.generate.training.sources import read_source
from tools.generate.training.student import Student
from tools.generate.write import prompt_for, recipe_in
from tools.models.local import LocalModel
from tools.models.photos import open_photo, to_jpeg

FOODS = ["leek", "carrot", "onion", "tomato", "potato", "beet"]
COLOURS = ["green", "orange", "yellow", "red", "brown", "purple"]
METHODS = ["Boil the", "Steam every", "Grill that", "Roast one", "Fry a", "Bake this"]
RECIPES = [
    Recipe.from_lines(food.title(), [f"1 {food}", "1 tsp salt"], [f"{method} {food}."])
    for food, method in zip(FOODS, METHODS, strict=True)
]
QUICK = {"batch_size": 2, "rank": 4, "learning_rate": 0.02}


class Hashing:
    """An encoder that loads nothing. What it finds near does not matter to these tests."""

    name = "hashing"

    def encode(self, texts):
        rows = np.array(
            [np.random.default_rng(int(digest(each), 16)).random(8) for each in texts], np.float32
        )
        return rows / np.linalg.norm(rows, axis=1, keepdims=True)

    def encode_photos(self, photos):
        return self.encode([photo.tobytes() for photo in photos])


@pytest.fixture(autouse=True)
def hashing(monkeypatch):
    monkeypatch.setattr("assistant.equipment.encoders", lambda *_: Encoders(Hashing(), Hashing()))


@pytest.fixture
def write_source(tmp_path, disc):
    def write(recipes):
        rows = []
        for number, recipe in enumerate(recipes):
            disc(COLOURS[number % 6]).resize((32, 24)).save(tmp_path / f"{number}.png")
            lines = {"ingredients": list(map(str, recipe.ingredients)), "steps": list(map(str, recipe.steps))}
            rows.append(json.dumps({"title": recipe.title, "photo": f"{number}.png", **lines}))
        (path := tmp_path / "recipes.jsonl").write_text("\n".join(rows), "utf-8")
        return path

    return write


def test_the_four_references_are_drawn_independently():
    drawn, random = Counter(), Random(0)
    for _ in range(400):
        title, foods, whole = sdra.pairs(RECIPES[0], RECIPES[1:3], random)
        sets = foods.question.split('"')[1:4:2]
        drawn[*sets, "1 carrot" in whole.question, "Steam every carrot" in whole.question] += 1
    assert len(drawn) == 16 and min(drawn.values()) > 10
    assert (title.answer, foods.answer) == (" The food is Leek.", " The ingredients are: leek, salt.")


def test_the_last_pair_is_what_write_asks_and_reads():
    question, answer = sdra.pairs(RECIPES[0], [RECIPES[1]], Random(0))[-1]
    assert (question, recipe_in(answer)) == (prompt_for(RECIPES[1]), RECIPES[0])


def test_a_recipe_never_retrieves_itself_a_copy_or_one_held_out(write_source, tmp_path):
    leek, other = RECIPES[0], Recipe.from_lines("Soup", ["2 leeks", "1 l water"], ["Simmer for long."])
    copies = [replace(other, title="LEEK"), replace(other, steps=leek.steps)]
    copies.append(replace(other, title="Stew", ingredients=leek.ingredients))
    more = [Recipe.from_lines(f"Dish {n}", [f"{n + 2} eggs", "1 lemon"], [f"Wait {n}."]) for n in range(60)]
    encoders = Encoders(Hashing(), Hashing())
    with corpus_from(write_source([leek, *copies, *more]), tmp_path / "corpus", encoders, []) as corpus:
        split = corpus.split(partial(sdra.is_teachable, longest=100), 6, None)
        hidden = {corpus.row(number).recipe.title for number in split.held_out}
        found = corpus.neighbours(corpus.row(1), split)
        assert len(hidden) == 6 and not hidden & {
            corpus.row(number).recipe.title for number in split.training
        }
    assert len(found) == 50 and all(each in more and each.title not in hidden for each in found)


def test_the_loss_is_the_models_own_on_the_answer_alone(small_llava, disc):
    folder, model, processor = small_llava
    student = Student("small", folder, torch.device("cpu"), rank=4, seed=0)
    photo = to_jpeg(disc("red"))
    lesson = student.lesson(photo, [sdra.Pair("What is it?", " Rice <image></s>")], None)
    ((question, answer),) = lesson.turns
    assert [token for token in answer.tolist() if token < 5] == [processor.tokenizer.eos_token_id]
    pixels = processor.image_processor([open_photo(photo)], return_tensors="pt")
    labels = torch.cat([torch.full_like(question, -100), answer])
    expected = model(input_ids=torch.cat([question, answer])[None], labels=labels[None], **pixels).loss
    assert student.losses(lesson)[0].mean().item() == pytest.approx(expected.item(), rel=0.02)


@pytest.mark.parametrize("small_llava", ["llava_onevision"], indirect=True)
def test_a_paused_run_ends_with_the_same_adapter_and_sous_loads_it(
    small_llava, write_source, tmp_path, disc, monkeypatch
):
    seen, look = [], Student._seen
    monkeypatch.setattr(Student, "_seen", lambda self, photo: seen.append(photo) or look(self, photo))
    with Assistant(model=small_llava[0], starter_cookbook=False) as sous:
        Store(sous._database).add(read_source(write_source(RECIPES), "train", []))
        whole = train_lora(sous, tmp_path / "whole", epochs=2, **QUICK)
        assert len(seen) == len(RECIPES)
        paused = train_lora(sous, tmp_path / "pieces", epochs=2, minutes=1e-9, **QUICK)
        resumed = train_lora(sous, tmp_path / "pieces", epochs=2, **QUICK)
    assert (paused.steps_done, paused.finished, whole.steps, whole.examples, whole.held_out) == (
        1,
        False,
        5,
        5,
        1,
    )
    assert resumed.loss_after == whole.loss_after
    assert whole.loss_after["recipe"] < whole.loss_before["recipe"]
    weights = load_file(tmp_path / "whole/adapter_model.safetensors")
    assert all("language_model" in name for name in weights)
    plain, tuned = (
        LocalModel(str(small_llava[0]), "cpu", adapter).complete(
            ["Name it."], photo=disc("red"), max_tokens=8
        )
        for adapter in (None, tmp_path / "whole")
    )
    assert plain != tuned


@pytest.mark.parametrize("small_llava", ["llava"], indirect=True)
def test_the_command_trains_on_a_file_and_refuses_another_in_that_folder(
    small_llava, write_source, tmp_path, monkeypatch, capsys
):
    def run(source):
        words = ["sous", "--model", small_llava[0], "train", "lora", source, "-o", tmp_path / "out", "--json"]
        monkeypatch.setattr(sys, "argv", [*map(str, words), "--examples", "2"])
        with pytest.raises(SystemExit):
            main()
        return capsys.readouterr()

    source = write_source(RECIPES)
    source.write_text(source.read_text("utf-8") + "\n{broken", "utf-8")
    out, err = run(source)
    assert [json.loads(out)[key] for key in ("examples", "steps", "finished")] == [2, 1, True]
    assert "line 7: Not valid JSON" in err
    assert "holds a run on other data" in run(shutil.copy(source, tmp_path / "other.jsonl")).err


@pytest.mark.parametrize(
    ("settings", "options", "cause"),
    [
        ({}, {}, "needs recipes with photos"),
        ({}, {"epochs": 0}, "epochs must be from 1"),
        ({}, {"learning_rate": float("nan")}, "must be above zero"),
        ({"server_url": "http://server.invalid", "model": "any"}, {}, "cannot train a server's model"),
    ],
)
def test_what_cannot_be_trained_is_refused(tmp_path, settings, options, cause):
    with Assistant(**settings) as sous, pytest.raises(BadInput, match=cause):
        train_lora(sous, tmp_path / "out", **options)

"""Wishes that are hinted at and not spelled out."""

from pathlib import Path

import numpy as np
import pytest

from tools.base.errors import SousError, Unclear
from tools.customize.customize import customize
from tools.customize.hints import Hints, examples, hint_texts, read_examples
from tools.customize.indirect import SURE
from tools.recipe.recipe import Recipe

HELD_OUT = read_examples(Path(__file__).with_name("hints_held_out.txt"))
HINTS = Hints()
STEW = Recipe.from_text("""# Chicken Stew

Serves 4

## Ingredients

- 600 g boneless chicken thighs
- 200 g yogurt
- 4 tbsp olive oil
- 1 tsp cayenne pepper
- 2 tsp salt
- 400 g chopped tomatoes
- 60 g mushrooms

## Steps

1. Mix the chicken with the yogurt and marinate in the fridge for 8 hours.
2. Heat the oil in a pot and fry the chicken for 6 minutes.
3. Add the cayenne, salt, tomatoes and mushrooms and simmer for 20 minutes.
""")


def lines(wish, hints=HINTS):
    change = customize(STEW, wish, hints=hints.of)
    before, after = ([str(item) for item in each.ingredients] for each in (STEW, change.recipe))
    return [line for line in before if line not in after], [line for line in after if line not in before]


def test_most_new_wordings_are_read_and_few_are_misread():
    assert not HELD_OUT.keys() & examples().keys()
    hints = {clause: HINTS.of(clause) for clause in HELD_OUT}
    acted_on = [
        hint.wish == HELD_OUT[clause] for clause, hint in hints.items() if hint.wish and hint.lead >= SURE
    ]
    assert sum(acted_on) >= 0.55 * sum(map(bool, HELD_OUT.values()))
    assert sum(acted_on) >= 0.95 * len(acted_on)


@pytest.mark.parametrize("wish", sorted(set(examples().values()) - {""}))
def test_the_rules_read_every_wish_that_a_hint_stands_for(wish):
    def deaf(clause):
        return HINTS.of("thanks")

    try:
        customize(STEW, wish.replace("OLD", "mushrooms").replace("NEW", "capers"), hints=deaf)
    except SousError as error:
        assert "What should change" not in str(error)


@pytest.mark.parametrize(
    ("wish", "removed", "added"),
    [
        ("mushrooms with chicken is an abomination", ["60 g mushrooms"], []),
        ("please do away with the mushrooms", ["60 g mushrooms"], []),
        ("it was like drinking sea water", ["2 tsp salt"], ["1 tsp salt"]),
        ("we were all sweating buckets", ["1 tsp cayenne pepper"], ["½ tsp cayenne pepper"]),
        (
            "less salt, and i want it to make me sweat",
            ["1 tsp cayenne pepper", "2 tsp salt"],
            ["2 tsp cayenne pepper", "1 tsp salt"],
        ),
        ("trying to shift some pounds, so no mushrooms", ["60 g mushrooms"], []),
    ],
)
def test_a_hint_changes_only_what_it_means(wish, removed, added):
    assert lines(wish) == (removed, added)


def test_the_reply_says_how_a_hint_was_taken():
    change = customize(STEW, "people are arriving any moment", hints=HINTS.of)
    assert "marinate in the fridge for 20 minutes" in str(change.recipe.steps[0])
    assert change.remarks[0] == "I took that to mean: quicker."


@pytest.mark.parametrize(
    "wish", ["make it norwegian", "is this going to wreck my diet", "good evening", "zzz"]
)
def test_what_is_no_hint_gets_a_question(wish):
    with pytest.raises(Unclear):
        customize(STEW, wish, hints=HINTS.of)


def test_an_encoder_reads_words_that_no_example_has():
    class Thesaurus:
        """Each wish has an axis of its own, and one unknown word lies on that of `less salty`."""

        name = "thesaurus"

        def encode(self, texts):
            wishes = sorted(set(examples().values()))
            meanings = dict(zip(hint_texts(), examples().values(), strict=True)) | {"brackish": "less salty"}
            return np.eye(len(wishes), dtype=np.float32)[[wishes.index(meanings[text]) for text in texts]]

    with pytest.raises(Unclear):
        lines("brackish")
    assert lines("brackish", Hints(Thesaurus())) == (["2 tsp salt"], ["1 tsp salt"])

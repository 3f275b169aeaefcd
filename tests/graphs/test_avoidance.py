from pathlib import Path

from graphs.routing.avoidance import SHIPPED_AVOIDANCE, Avoidance, avoidance_key, gist, labelled_mentions
from graphs.routing.train import DEFAULT_ENCODER
from tools.household.mentions import food_mentions
from tools.models.encoders import SentenceEncoder

HELD_OUT = labelled_mentions(Path(__file__).with_name("avoiding_held_out.txt"))


def test_the_shipped_classifier_is_fresh_and_tells_harm_from_talk():
    classifier = Avoidance.load(SHIPPED_AVOIDANCE, avoidance_key(DEFAULT_ENCODER))
    assert classifier, "run python -m graphs.routing.train"
    chances = classifier.chances(
        [mention for mention, _ in HELD_OUT], SentenceEncoder(DEFAULT_ENCODER, "cpu")
    )
    harmful, harmless = (
        [chance >= 0.5 for chance, (_, label) in zip(chances, HELD_OUT, strict=True) if label is kind]
        for kind in (True, False)
    )
    assert sum(harmful) >= 0.75 * len(harmful)
    assert sum(harmless) <= 0.15 * len(harmless)


def test_held_out_wordings_are_not_examples():
    assert not {gist(each) for each, _ in HELD_OUT} & {gist(each) for each, _ in labelled_mentions()}


def test_a_list_is_one_mention_and_belongs_to_the_nearest_person():
    first, second = food_mentions("my son had a turn after eggs and milk, so I bought tofu")
    assert [(each.restriction.what, each.restriction.person) for each in first.as_allergy] == [
        ("egg", "son"),
        ("milk", "son"),
    ]
    assert (first.after, second.after) == ((",", "so", "i", "bought", "FOOD"), ())

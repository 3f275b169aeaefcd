import pytest

from tools.generate.wish import read_wish


@pytest.mark.parametrize(
    ("words", "name", "foods", "unwanted", "servings"),
    [
        ("how do I make this?", "", [], [], None),
        ("it's lamb, not beef", "lamb", ["lamb"], ["beef"], None),
        ("not beef, lamb", "lamb", ["lamb"], ["beef"], None),
        ("could you give me a recipe for moussaka please", "moussaka", [], [], None),
        ("vegan moussaka for 6", "moussaka", [], ["vegan"], 6),
        ("gluten-free clafoutis", "clafoutis", [], ["gluten"], None),
        ("paella without mussels, clams or squid", "paella", [], ["mussel", "clam", "squid"], None),
    ],
)
def test_a_request_is_split_into_what_it_asks_for(words, name, foods, unwanted, servings):
    wish = read_wish(words)
    assert (wish.name, [food.name for food in wish.foods], wish.servings) == (name, foods, servings)
    assert [each.what for each in wish.unwanted] == unwanted


@pytest.mark.parametrize(
    ("words", "is_list"),
    [
        ("chicken thighs, rice, half a lemon", True),
        ("what can I make with leeks", True),
        ("I've got eggs and spinach", True),
        ("leek soup", False),
        ("chicken curry", False),
    ],
)
def test_foods_at_hand_are_told_from_a_name(words, is_list):
    assert read_wish(words).lists_foods == is_list


@pytest.mark.parametrize("denial", ["nothing with", "nothing containing", "none with", "nothing that has"])
def test_a_roundabout_denial_makes_a_food_unwanted(denial):
    wish = read_wish(f"I'm after a pudding, {denial} walnuts")
    assert [each.what for each in wish.unwanted] == ["walnut"]
    assert "walnut" not in wish.name

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.measure.recipes import BEANS, CHICKEN, CUTLETS, GRATIN, LOAF, SPONGE, STEW, lines, method, starter
from tools.base.errors import Declined, SousError, Unclear
from tools.customize.method import propose_method
from tools.customize.method.actions import actions_in
from tools.recipe.change import make_change


def changed(recipe, wish):
    return make_change(recipe, *propose_method(recipe, wish))


@pytest.mark.parametrize(
    ("dish", "wish", "has", "lacks"),
    [
        (CHICKEN, "forgot to marinate", "marinate in the fridge for 20 minutes.", "overnight"),
        (GRATIN, "hurry, 30 minutes tops", "broil straight away for 3–5 minutes", "bake for"),
        (GRATIN, "speed it up", "simmer briskly for 14 minutes", "30 minutes"),
        (BEANS, "no time to soak", "boiling water for 1 hour", "12 hours"),
        (LOAF, "mini loaves", "until a skewer comes out clean", "until done"),
        (SPONGE, "square tin, 18 cm", "18 cm square tin", "round"),
        (LOAF, "quicker please", "bake for 18–24 minutes", "loaf"),
        (
            STEW,
            "step 2 is vague",
            "Soften the onions over medium heat for 6–8 minutes, until soft",
            "Give the oven",
        ),
        (LOAF, '"until done" means nothing', "50–60 minutes, until a skewer or toothpick", "until done"),
        (CHICKEN, "how do I know it's cooked? put it in", "thermometer", "Give the oven"),
        (SPONGE, "I'm a beginner", "for 3–5 minutes, until pale and fluffy", "Cream the butter and sugar."),
        (STEW, "instant pot", "pressure-cook on high for 40 minutes", "oven"),
        (STEW, "crockpot version", "cook on low for 8 hours", "325°F"),
        (BEANS, "slow cooker", "boil it hard in the pot for 10 minutes", "90 minutes"),
        (STEW, "my oven is broken", "cover and simmer over low heat for", "oven"),
        (GRATIN, "no oven", "Boil the penne for 9–10 minutes, until tender", "190°C"),
        (CHICKEN, "air fryer", "air-fry at 180°C for 25–30 minutes, until browned and at least 74°C", "oven"),
        (CHICKEN, "on the bbq", "on the unlit side of the barbecue", "Heat the oven"),
        (CUTLETS, "baked, not fried", "Bake on a lined tray for 15–18 minutes", "175°C"),
        (GRATIN, "microwave only", "in plenty of boiling water", "oven"),
        (LOAF, "I don't own a mixer", "by hand with a wooden spoon for 6–7 minutes", "electric"),
        (GRATIN, "no blender", "potato masher", "blend"),
        (LOAF, "no loaf pan, I have a muffin tin", "line a muffin tin with paper cases", "50–60"),
        (LOAF, "use an 8 inch square pan", "bake for 30–40 minutes", "9x5"),
        (STEW, "make it ahead", "refrigerate within 2 hours", "partly"),
        (STEW, "freezer friendly", "freeze for up to 3 months", "make ahead"),
        (LOAF, "bake it 5 minutes longer", "bake for 55–65 minutes", "50–60"),
        (
            CHICKEN,
            "change step 1 to marinate for 2 hours",
            "garlic and marinate in the fridge for 2 hours.",
            "6 hours",
        ),
        (SPONGE, "oven at 170", "oven to 170°C and", "180"),
        (GRATIN, "in step 3 use medium heat", "saucepan over medium heat", "low heat"),
        (GRATIN, "skip the blending", "simmer for 30 minutes.", "blend"),
        (STEW, 'change step 2 to "Fry the onions until dark"', "Fry the onions until dark.", "Soften"),
    ],
)
def test_the_method_follows_the_wish(dish, wish, has, lacks):
    steps = method(changed(dish, wish).recipe)
    assert has in steps
    assert lacks not in steps


@pytest.mark.parametrize(
    ("dish", "wish", "reason"),
    [
        (CUTLETS, "quicker", "Two pans at once"),
        (BEANS, "skip the simmering", "unsafe raw"),
        (SPONGE, "no oven", "dry heat"),
        (SPONGE, "slow cooker", "only simmers"),
        (BEANS, "air fryer", "cannot simmer"),
        (CUTLETS, "microwave it", "soggy"),
        (CHICKEN, "roast for 10 minutes", "undercooked"),
        (SPONGE, "bake at 250C so it's faster", "burn"),
        (CHICKEN, "remove step 3", "undercooked"),
        (LOAF, "delete step 3", "nothing would use"),
    ],
)
def test_what_cannot_work_is_declined(dish, wish, reason):
    with pytest.raises(Declined, match=reason):
        changed(dish, wish)


@pytest.mark.parametrize(
    ("dish", "wish", "question"),
    [
        (STEW, "explain step 9", "no step 9"),
        (LOAF, "I don't have a loaf pan", "Which pans"),
        (STEW, "no oven or hob", "What can you cook with"),
        (STEW, "add a step", "What should the step say"),
    ],
)
def test_a_missing_fact_is_asked_for(dish, wish, question):
    with pytest.raises(Unclear, match=question):
        changed(dish, wish)


@pytest.mark.parametrize(
    "wish",
    [
        "make it vegan",
        "use quick oats",
        "add barbecue sauce",
        "no parsley",
        "under 500 calories",
        "add lime at the end",
    ],
)
def test_other_wishes_are_left_alone(wish):
    assert propose_method(STEW, wish) is None


def test_a_limit_that_cannot_be_met_is_admitted():
    change = changed(CHICKEN, "dinner in 25 minutes")
    assert "I can't get it down to 25 minutes" in change.summary
    assert change.recipe.steps[2] == CHICKEN.steps[2]


def test_a_limit_that_is_met_changes_nothing():
    assert not changed(CUTLETS, "I have an hour").edits


def test_stated_times_follow():
    assert changed(CHICKEN, "forgot to marinate").recipe.times.wait == 20
    assert changed(LOAF, "as muffins").recipe.times.cook == 24
    assert changed(STEW, "pressure cooker").recipe.times.cook == 60


def test_ingredients_and_title_follow_the_equipment():
    assert "2 cups beef stock" in lines(changed(STEW, "slow cooker").recipe)
    baked = changed(CUTLETS, "in the air fryer").recipe
    assert (baked.title, lines(baked)[-1]) == ("Air Fryer Pork Cutlets", "3 tbsp vegetable oil")


def test_steps_are_added_where_they_belong():
    assert str(changed(LOAF, "toast the walnuts first").recipe.steps[2]).startswith(
        "Toast the walnuts over medium"
    )
    assert (
        str(changed(STEW, "add a step after step 2 to warm the plates").recipe.steps[2]) == "Warm the plates."
    )
    dusted = changed(SPONGE, "add a last step to dust with icing sugar").recipe
    assert (str(dusted.steps[-1]), lines(dusted)[-1]) == ("Dust with icing sugar.", "Icing sugar, as needed")


def test_a_garnish_goes_with_its_step():
    assert changed(STEW, "drop the last step").difference.removed == ("2 tbsp chopped parsley",)


def test_steps_merge_and_split():
    assert method(merged := changed(STEW, "merge steps 2 and 3").recipe) == method(STEW)
    assert len(merged.steps) == 3
    assert str(changed(STEW, "split step 1").recipe.steps[0]) == "Heat the oven to 325°F."


def test_a_new_name_keeps_its_spelling_and_is_no_other_wish():
    renamed = changed(STEW, "call it Nan's Slow Cooker BBQ Stew").recipe
    assert (renamed.title, renamed.steps) == ("Nan's Slow Cooker BBQ Stew", STEW.steps)


WISHES = [
    "quicker",
    "for a beginner",
    "no oven",
    "air fryer",
    "instant pot",
    "slow cooker",
    "no mixer",
    "make ahead",
]


@settings(max_examples=250)
@given(st.integers(0, 10_000), st.sampled_from(WISHES))
def test_any_recipe_comes_out_in_whole_sentences_or_is_declined(number, wish):
    original = starter()[number % len(starter())]
    try:
        after = changed(original, wish).recipe
    except (Declined, Unclear):
        return
    for step in map(str, after.steps):
        assert re.fullmatch(r"[A-Z].*[.!)]", step), step
        assert not re.search(r"\0|[{}]|  | [,.] |,[,.]", step), step


@settings(max_examples=150)
@given(st.integers(0, 10_000))
def test_hurrying_shortens_only_long_simmers_of_meat(number):
    def cooking(recipe):
        return [
            each for each in actions_in(recipe) if each.heats and each.has_raw_meat and each.place != "oven"
        ]

    original = starter()[number % len(starter())]
    try:
        after = changed(original, "5 minutes tops").recipe
    except Declined:
        return
    was = {(each.verb, each.minutes) for each in cooking(original)}
    for each in cooking(after):
        if (each.verb, each.minutes) not in was:
            assert each.minutes >= 15
            assert each.cue
            is_checked_poultry = each.minutes >= 30 and re.search(
                "74°C|165°F|falls? |shred|cooked through", each.cue
            )
            is_quick_cut = each.matches({"listed": "sirloin|tenderloin|leg steak"})
            assert is_checked_poultry or each.matches({"uses": "{tough_meat}|{ground_meat}"}) or is_quick_cut


WORDS = 'step 0 2 steps add a to remove change : " bake for 10 minutes at 200 no oven the last rename it split tin 20cm'


@settings(max_examples=400)
@given(st.lists(st.sampled_from(WORDS.split()), max_size=8))
def test_any_words_give_a_recipe_or_a_sentence(words):
    try:
        if proposal := propose_method(LOAF, " ".join(words)):
            assert make_change(LOAF, *proposal).recipe.steps
    except SousError as error:
        assert str(error).endswith((".", "?"))

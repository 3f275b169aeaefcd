"""Messages that point back to the one before, or put it right."""

import re

import pytest

from tests.customize.test_everyday_requests import recipe_of
from tests.graphs import test_echoes

STIR_FRY = recipe_of(
    "Shrimp Stir-Fry",
    "400 g shrimp | 40 g butter | 200 g mushrooms | 1 onion | 2 cloves garlic | 3 tbsp soy sauce | "
    "1 tbsp fish sauce | 1 tsp ground cumin | 1 tbsp sesame seeds | 50 g peanuts | 2 eggs | 2 cups cooked rice",
    "Fry the onion, garlic, cumin and mushrooms in the butter. | "
    "Add the shrimp, eggs and rice, and fry for 4 minutes. | "
    "Stir in the soy sauce and fish sauce. Top with the sesame seeds and peanuts.",
)


def after(sous, messages):
    return test_echoes.after(sous, *messages.split(" | "), recipe=STIR_FRY)


def remembered(sous):
    return ", ".join(sorted(f"{each.person} {each.what}" for each in sous.household.profile.restrictions))


@pytest.mark.parametrize(
    ("messages", "profile", "gone"),
    [
        ("is there sesame in this? | my son is allergic to it", "son sesame", "sesame"),
        ("does this contain shellfish? | my daughter has an allergy", "daughter shellfish", "shrimp"),
        ("any eggs in here? | they give my son hives", "son egg", "eggs"),
        ("does it have sesame or peanuts? | the first one is a problem for my son", "son sesame", "sesame"),
        ("take out the shrimp | my wife's allergic, that's why", "wife shrimp", "shrimp"),
        ("swap the shrimp for tofu | my wife can't have that, she's allergic", "wife tofu", "soy sauce"),
        ("swap the shrimp for tofu | my wife is allergic", "wife shrimp, wife tofu", "soy sauce|shrimp"),
        ("add cashews | oh wait my wife is allergic to them", "wife cashew", "cashew"),
        ("I'm allergic to peanuts | my wife is allergic to those too", "wife peanuts, you peanuts", "peanut"),
        ("I'm allergic to peanuts | my husband too, but fish", "husband fish, you peanuts", "fish"),
        ("my son has an allergy | peanuts and eggs", "son egg, son peanuts", "peanut|eggs"),
        ("I'm allergic to soy | how long does it keep? | oh and eggs as well", "you egg, you soy", "eggs"),
        ("I'm allergic to soy | double it | and sesame too", "you sesame, you soy", "sesame"),
        ("I'm allergic to soy | sesame is a problem too", "you sesame, you soy", "sesame"),
        ("I'm allergic to soy | sesame! | yes", "you sesame, you soy", "sesame"),
        ("I'm allergic to milk | sorry, eggs", "you egg, you milk", "eggs|butter"),
        ("my son is allergic to fish | no wait, shellfish. fish is fine", "son shellfish", "shrimp"),
        ("I'm allergic to soy | sorry I meant sesame, not soy", "you sesame", "sesame|aminos"),
        ("I can't eat garlic | I mean onion, garlic is fine", "you onion", "onion"),
        ("I'm allergic to soy | not me, my wife", "wife soy", "soy sauce"),
    ],
)
def test_an_allergy_told_over_two_messages_is_kept(sous, messages, profile, gone):
    lines, _ = after(sous, messages)
    assert remembered(sous) == profile
    assert not re.search(gone, lines)


@pytest.mark.parametrize(
    ("messages", "profile"),
    [
        ("add broccoli | I'll have that tomorrow", ""),
        ("add broccoli | my son is allergic to cats", ""),
        ("is there sesame in this? | nobody is allergic", ""),
        ("is there sesame in this? | my son is not allergic to it", ""),
        ("my son is allergic to shrimp | no, tofu", "son shrimp"),
        ("my son is allergic to shrimp | is there soy in it? | and eggs", "son shrimp"),
        ("my son is allergic to shrimp | less garlic | onion too", "son shrimp"),
        ("my son is allergic to shrimp | not me, my wife", "son shrimp"),
        ("my son is allergic to eggs | I don't know if eggs are fine", "son egg"),
    ],
)
def test_other_talk_leaves_the_profile_alone(sous, messages, profile):
    after(sous, messages)
    assert remembered(sous) == profile


@pytest.mark.parametrize(
    ("messages", "profile"),
    [
        ("I'm allergic to soy | not today, tomorrow", "you soy"),
        ("I'm allergic to soy | sorry, not really", "you soy"),
        ("I'm allergic to soy | not today, my wife", "you soy"),
        ("my son is allergic to soy | not my son, really", "son soy"),
    ],
)
def test_an_allergy_moves_only_between_people_who_are_named(sous, messages, profile):
    _, reply = after(sous, messages)
    assert remembered(sous) == profile
    assert "forgotten" not in reply


@pytest.mark.parametrize(
    ("messages", "has"),
    [
        ("double the garlic | actually triple it", "400 g shrimp.*6 cloves garlic"),
        ("no mushrooms | just halve them", "400 g shrimp.*100 g mushrooms"),
        ("no mushrooms | actually double it", "800 g shrimp"),
        ("no mushrooms | don't remove the mushrooms", "200 g mushrooms"),
        ("no onion | sorry, I meant garlic", r"1 onion \| 3 tbsp soy"),
        ("add 2 tbsp chili flakes | teaspoons, sorry", "2 teaspoons chili flakes"),
        ("use 5 tbsp soy sauce | make it 4", "400 g shrimp.*4 tbsp soy sauce"),
        ("use 3 eggs | 4 actually", "400 g shrimp.*4 eggs"),
        ("reduce the butter by 20 g", r"400 g shrimp \| 20 g butter"),
        ("reduce the butter by 20 g | another 10", r"400 g shrimp \| 10 g butter"),
        ("cut the butter by 300 g", r"400 g shrimp \| 40 g butter"),
        ("take out one egg", "1 egg"),
        ("one less egg", "1 egg"),
        ("increase the rice by 2 tbsp", "2 cups plus 2 tbsp cooked rice"),
        ("reduce the rice by 25%", "1½ cups cooked rice"),
        (
            "double the cumin | no onion | no, leave the cumin as it was",
            r"mushrooms \| 2 cloves.*1 tsp ground",
        ),
        ("don't remove the mushrooms", "200 g mushrooms"),
        ("I didn't say to remove the garlic", "2 cloves garlic"),
        ("he's not allergic to peanuts though", "50 g peanuts"),
    ],
)
def test_the_amount_is_the_one_meant(sous, messages, has):
    assert re.search(has, after(sous, messages)[0])

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tools.base.errors import BadInput, Declined, SousError, Unclear
from tools.customize.customize import customize
from tools.recipe.checks import new_faults
from tools.recipe.editing import apply_edits
from tools.recipe.recipe import Recipe
from tools.recipe.restrictions import Restriction

CURRY = Recipe.from_text("""# Chicken Curry

- Serves 4
- Cook: 40 min

## Ingredients

- 3 tbsp vegetable oil
- 1 onion, chopped
- 2 garlic cloves, minced
- 2 green chilies, sliced
- 2 tsp garam masala
- 600 g boneless chicken thighs, cut into chunks
- 1 (400 g) can chopped tomatoes
- 1 tsp salt
- 150 ml heavy cream
- 2 tbsp chopped cilantro
- ½ red onion, sliced

## Steps

1. Heat the oil and fry the onion for 8 minutes. Stir in the garlic, chilies and garam masala.
2. Add the chicken, tomatoes and salt and simmer for 25 minutes, until the chicken reaches 74°C (165°F).
3. Stir in the cream and top with the cilantro and red onion.
""")
MUFFINS = Recipe.from_text("""# Lemon Muffins

Serves 12

## Ingredients

### For the batter

- 2 cups all-purpose flour
- ¾ cup sugar
- 2 tsp baking powder
- 1 cup buttermilk
- 2 eggs
- ½ cup butter, melted
- 1 tbsp lemon zest

### For the glaze

- 1 cup powdered sugar
- 2 tbsp lemon juice

## Steps

1. Whisk the flour, sugar and baking powder.
2. Stir in the buttermilk, eggs, melted butter and lemon zest. Divide among 12 muffin cups.
3. Bake at 375°F for 20 minutes.
4. Stir the powdered sugar with the lemon juice. Spoon the glaze over the muffins.
""")
STIR_FRY = Recipe.from_text("""# Garlic Shrimp

Serves 2

## Ingredients

- 1 tbsp vegetable oil
- 300 g large shrimp, peeled and deveined
- 3 garlic cloves, sliced
- 1 tbsp fish sauce

## Steps

1. Heat the oil in a wok and sear the shrimp for 2 minutes, until pink and opaque.
2. Add the garlic and fish sauce and toss for 30 seconds.
""")
SUGAR, BUTTER, FLOUR = "¾ cup sugar", "½ cup butter, melted", "2 cups all-purpose flour"
CHICKEN, CREAM = "600 g boneless chicken thighs, cut into chunks", "150 ml heavy cream"
CHILIES, GARLIC, CILANTRO = "2 green chilies, sliced", "2 garlic cloves, minced", "2 tbsp chopped cilantro"

# Wordings that must all come to the same lines out and in.
SAME_CHANGE = [
    (
        CURRY,
        [CHICKEN],
        ["600 g paneer, cut into chunks"],
        "use paneer | paneer not chicken | swap the chiken for paneer | substitute paneer for the chicken | "
        "instead of chicken, let's do paneer | chicken -> paneer | no chicken, but I have paneer | vegetarian",
    ),
    (
        CURRY,
        [CILANTRO],
        [],
        "no cilantro | I hate coriander | hold the cilantro pls | leave the cilantro out | not a fan of cilantro",
    ),
    (CURRY, [CILANTRO], ["2 tbsp chopped parsley"], "I'm out of cilantro | no cilantro, use something else"),
    (CURRY, ["½ red onion, sliced"], [], "drop the raw onion | no onion on top | skip the red onion"),
    (CURRY, [CHILIES], ["4 green chilies, sliced"], "spicier | not hot enough | needs more kick | too mild"),
    (CURRY, [CHILIES], ["1 green chili, sliced"], "too spicy | milder please | don't make it so hot"),
    (CURRY, [GARLIC], ["4 garlic cloves, minced"], "double the garlic | garlicky | use 4 cloves of garlic"),
    (CURRY, ["1 tsp salt"], ["½ tsp salt"], "less salt | it was too salty | low sodium | halve the salt"),
    (CURRY, [CREAM], ["150 ml coconut milk"], "dairy free | my son can't have milk | lactose intolerant"),
    (CURRY, [], ["120 g spinach"], "add spinach | needs some spinach | more veg | I've spinach to use up"),
    (
        CURRY,
        [GARLIC, CILANTRO],
        ["3 garlic cloves, minced", "140 g peas"],
        "extra garlic, no cilantro and throw in some peas",
    ),
    (MUFFINS, [FLOUR], ["2 cups gluten-free flour"], "gf | my aunt is coeliac | use gluten free flour"),
    (MUFFINS, ["1 cup buttermilk"], ["1 cup milk", "1 tbsp lemon juice"], "ran out of buttermilk"),
    (MUFFINS, [BUTTER], ["6 tbsp vegetable oil"], "oil instead of butter | no butter, just oil"),
    (MUFFINS, ["1 cup powdered sugar"], ["½ cup powdered sugar"], "half the sugar in the glaze only"),
    (MUFFINS, ["1 cup powdered sugar", "2 tbsp lemon juice"], [], "skip the glaze"),
    (MUFFINS, [SUGAR], ["½ cup sugar"], "cut the sugar in the batter to 1/2 cup"),
    (MUFFINS, [], ["1½ cups blueberries"], "blueberries would be nice | put some blueberries in"),
]


@pytest.mark.parametrize(
    ("recipe", "removed", "added", "wish"),
    [(*row[:3], wish) for row in SAME_CHANGE for wish in row[3].split(" | ")],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_wordings(recipe, removed, added, wish):
    difference = customize(recipe, wish).difference
    assert (sorted(difference.removed), sorted(difference.added)) == (sorted(removed), sorted(added))


def step(change, number):
    return str(change.recipe.steps[number - 1])


def test_a_plant_food_loses_the_cue_for_meat():
    change = customize(CURRY, "use tofu")
    assert change.recipe.title == "Tofu Curry"
    assert step(change, 2) == (
        "Add the tofu, tomatoes and salt and simmer for 25 minutes, until the tofu is hot through."
    )


def test_chicken_for_shrimp_cooks_longer_to_a_safe_cue():
    change = customize(STIR_FRY, "chicken instead of the prawns")
    assert change.recipe.title == "Garlic Chicken"
    assert change.difference.added == ("300 g chicken, cut into bite-size pieces",)
    assert step(change, 1) == (
        "Heat the oil in a wok and sear the chicken for 6–8 minutes, "
        "until cooked through and 74°C (165°F) inside."
    )


def test_seafood_joins_a_long_simmer_at_its_end():
    assert step(customize(CURRY, "use shrimp"), 2).endswith("Put the shrimp in for the last 4 minutes.")


def test_a_tough_cut_lengthens_a_simmer_and_is_declined_for_a_stir_fry():
    change = customize(CURRY, "beef chuck instead of chicken")
    assert "simmer for 1¾–2 hours, until the beef is fork-tender" in step(change, 2)
    assert change.recipe.times.cook == 135
    with pytest.raises(Declined, match="hours of slow cooking"):
        customize(STIR_FRY, "brisket instead of shrimp")


def test_poultry_among_other_meat_raises_the_temperature():
    meatballs = Recipe.from_lines(
        "Meatballs",
        ["300 g ground beef", "300 g ground pork"],
        ["Roll the beef and pork into balls.", "Bake for 20 minutes, until 71°C (160°F) inside."],
    )
    change = customize(meatballs, "turkey instead of pork")
    assert step(change, 2) == "Bake for 22–30 minutes, until 74°C (165°F) inside."


def test_raw_meat_that_is_added_is_cooked_first():
    change = customize(STIR_FRY, "add chicken")
    assert step(change, 1) == (
        "Fry the chicken breast in a little oil over medium-high heat for 6–8 minutes, "
        "until cooked through and 74°C (165°F) inside, and set aside."
    )


def test_additions_go_in_at_their_moment():
    change = customize(MUFFINS, "add cinnamon and walnuts")
    assert step(change, 1) == "Whisk the flour, cinnamon, sugar and baking powder."
    assert step(change, 2).endswith("lemon zest. Fold in the walnuts. Divide among 12 muffin cups.")


def test_a_fruit_changes_in_all_its_forms():
    change = customize(MUFFINS, "limes instead of lemons")
    assert change.recipe.title == "Lime Muffins"
    assert change.difference.added == ("1 tbsp lime zest", "2 tbsp lime juice")


def test_a_food_that_the_dish_needs_is_replaced_and_not_dropped():
    change = customize(MUFFINS, "leave out the eggs")
    assert change.difference.added == ("2 tbsp ground flaxseed, mixed with 6 tbsp water",)
    assert step(change, 2).startswith("Let the ground flaxseed stand in its water for 10 minutes")
    assert change.remarks[0] == "The dish needs something in place of the eggs, so I swapped it."


def test_lighter_gives_the_figures():
    change = customize(CURRY, "how can I make this lighter?")
    assert change.difference.added == ("2 tbsp vegetable oil", "150 ml evaporated milk")
    assert change.difference.steps == (3,)
    assert change.remarks[-1].startswith("Roughly, per serving (1 of 4): ")


def test_restrictions_bind_what_is_chosen():
    soy = [Restriction("soy", "allergy")]
    assert customize(STIR_FRY, "out of fish sauce").difference.added == ("1 tbsp soy sauce",)
    assert customize(STIR_FRY, "out of fish sauce", soy).difference.added == ("1 tbsp coconut aminos",)
    with pytest.raises(Declined, match="goes against: no soy"):
        customize(STIR_FRY, "add tofu", soy)


def test_fix_it_means_the_household():
    assert customize(CURRY, "fix it", [Restriction("milk", "allergy")]).difference.removed == (CREAM,)


def test_what_is_left_against_the_household_is_a_warning():
    change = customize(CURRY, "less salt", [Restriction("milk", "allergy", "Sam")])
    assert change.warnings[0] == "Contains milk (Sam): heavy cream."


def test_an_unknown_allergen_does_not_hide_a_known_one():
    assert customize(CURRY, "I'm allergic to zorblat and milk").difference.removed == (CREAM,)


def test_a_wish_that_fails_is_reported_beside_those_that_work():
    change = customize(CURRY, "no cilantro and no olives")
    assert change.difference.removed == (CILANTRO,)
    assert change.remarks == ("There are no olives in this recipe. Which ingredient do you mean?",)


def test_a_dictated_title_holds_no_wishes():
    assert customize(CURRY, "call it vegan surprise").recipe.ingredients == CURRY.ingredients


@pytest.mark.parametrize(
    "wish", ["", "hmm", "add zorblat", "keep the cream", "tofu instead of the lamb", "not vegan any more"]
)
def test_what_is_not_understood_changes_nothing(wish):
    with pytest.raises(Unclear):
        customize(CURRY, wish)


@pytest.mark.parametrize(
    "wish", ["salt instead of the flour", "double the flour", "triple the baking powder"]
)
def test_what_would_spoil_the_bake_is_declined(wish):
    with pytest.raises(Declined):
        customize(MUFFINS, wish)


def test_an_endless_request_is_refused():
    with pytest.raises(BadInput, match="at most 2,000 characters"):
        customize(CURRY, "no onion " * 300)


WORDS = """no add use more less half the and , instead of for not too free vegan allergic to 2 cups 0 g out top on
egg milk flour sugar chicken shrimp tofu onion garlic lemon butter salt spicy sweet glaze nuts { \\1 ( -"""


@given(st.sampled_from([CURRY, MUFFINS, STIR_FRY]), st.lists(st.sampled_from(WORDS.split()), max_size=8))
def test_any_words_give_a_sound_change_or_a_sentence(recipe, words):
    try:
        change = customize(recipe, " ".join(words))
    except SousError as error:
        assert str(error).endswith((".", "?"))
    else:
        assert apply_edits(recipe, change.edits) == change.recipe
        assert new_faults(recipe, change.recipe) == []

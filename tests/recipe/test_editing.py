import pytest

from tools.base.errors import BadInput
from tools.recipe.editing import apply_edits
from tools.recipe.edits import (
    Add,
    InsertStep,
    Remove,
    RemoveStep,
    Replace,
    Reword,
    RewriteStep,
    Scale,
    SetAmount,
    SetTimes,
    SetTitle,
    SetYield,
)
from tools.recipe.recipe import Recipe
from tools.recipe.timing import Times

SOUP = Recipe.from_text("""# Leek and Bacon Soup

- Serves 4
- Prep: 10 min
- Cook: 30 min

## Ingredients

- 60 g butter, divided
- 100 g bacon, chopped
- 2 leeks, sliced
- 2 garlic cloves, minced
- 1 l chicken stock
- 100 ml cream
- 1 tbsp chopped chives

## Steps

1. Melt 40 g of the butter and fry the bacon, leeks and garlic for 8 minutes.
2. Add the stock and simmer for 20 minutes, until the leeks are soft.
3. Stir in the cream and the remaining 20 g butter.
4. Scatter with the chives.
""")


def lines(recipe):
    return [str(item) for item in recipe.ingredients]


def steps(recipe):
    return [str(step) for step in recipe.steps]


def test_a_replacement_reaches_every_step_and_the_title():
    after = apply_edits(SOUP, [Replace("leeks", "300 g cabbage, shredded")])
    assert after.title == "Cabbage and Bacon Soup"
    assert lines(after)[2] == "300 g cabbage, shredded"
    assert steps(after)[:2] == [
        "Melt 40 g of the butter and fry the bacon, cabbage and garlic for 8 minutes.",
        "Add the stock and simmer for 20 minutes, until the cabbage is soft.",
    ]


def test_each_step_takes_the_same_share_of_the_new_line():
    after = apply_edits(SOUP, [Replace("butter", "3 tbsp olive oil, divided")])
    assert steps(after)[0].startswith("Melt 2 tbsp of the olive oil and fry")
    assert steps(after)[2] == "Stir in the cream and the remaining 1 tbsp olive oil."


def test_a_label_stays_in_the_steps_and_out_of_the_title():
    after = apply_edits(SOUP, [Replace("bacon", "100 g vegan bacon, chopped")])
    assert after.title == SOUP.title
    assert "fry the vegan bacon, leeks and garlic" in steps(after)[0]


@pytest.mark.parametrize(
    ("ingredients", "step", "edit", "expected"),
    [
        (
            ["100 g butter, melted", "200 g sugar"],
            "Butter a pan. Whisk the melted butter with the sugar.",
            Replace("butter", "80 ml sunflower oil"),
            "Grease a pan. Whisk the sunflower oil with the sugar.",
        ),
        (
            ["2 lemons", "1 tbsp sugar"],
            "Stir the lemon juice with the sugar.",
            Replace("lemons", "2 limes"),
            "Stir the lime juice with the sugar.",
        ),
        (
            ["3 eggs, divided", "200 g flour"],
            "Mix the flour with 2 eggs.",
            Replace("eggs", "3 tbsp ground flaxseed, mixed with 9 tbsp water", "flax mixture"),
            "Mix the flour with two thirds of the flax mixture.",
        ),
        (
            ["200 g noodles", "2 tbsp fish sauce", "1 tbsp sugar"],
            "Stir the fish sauce and sugar. Toss the noodles in the sauce.",
            Replace("fish sauce", "2 tbsp soy sauce"),
            "Stir the soy sauce and sugar. Toss the noodles in the sauce.",
        ),
        (
            ["1 baguette"],
            "Split the baguette lengthwise.",
            Replace("baguette", "1 ciabatta"),
            "Split the ciabatta lengthwise.",
        ),
        (
            ["1 onion", "2 carrots", "1 tbsp oil"],
            "Fry the onion and carrots in the oil.",
            Remove("onion"),
            "Fry the carrots in the oil.",
        ),
        (
            ["1 tbsp oil", "200 g mushrooms", "400 g rice"],
            "Heat the oil. Add the mushrooms and cook for 5 minutes. Stir in the rice.",
            Remove("mushrooms"),
            "Heat the oil. Stir in the rice.",
        ),
        (
            ["2 eggs", "1 lettuce"],
            "Boil the eggs for 9 minutes. Cool in cold water, peel and chop. Tear the lettuce.",
            Remove("eggs"),
            "Tear the lettuce.",
        ),
        (
            ["2 tomatoes", "1 cucumber", "1 onion"],
            "Cut the tomatoes into wedges, the cucumber into slices and the onion into rings.",
            Remove("cucumber"),
            "Cut the tomatoes into wedges and the onion into rings.",
        ),
        (
            ["200 g flour", "1 tsp salt", "1 tsp cumin", "1 egg"],
            "Mix the first 3 ingredients, then add the egg.",
            Remove("cumin"),
            "Mix the flour and salt, then add the egg.",
        ),
    ],
)
def test_the_step_still_reads(ingredients, step, edit, expected):
    assert steps(apply_edits(Recipe.from_lines("Dish", ingredients, [step]), [edit])) == [expected]


def test_a_removal_takes_the_food_from_the_title_and_drops_an_empty_step():
    after = apply_edits(SOUP, [Remove("bacon"), Remove("chives")])
    assert after.title == "Leek Soup"
    assert steps(after)[0] == "Melt 40 g of the butter and fry the leeks and garlic for 8 minutes."
    assert len(after.steps) == 3


def test_an_addition_is_listed_where_it_is_used():
    after = apply_edits(SOUP, [Add("150 g peas", 2, "Stir in the peas.")])
    assert lines(after)[4:7] == ["1 l chicken stock", "150 g peas", "100 ml cream"]
    assert steps(after)[1].endswith("are soft. Stir in the peas.")


def test_a_new_amount_reaches_the_steps():
    after = apply_edits(SOUP, [SetAmount("butter", "30 g"), SetAmount("garlic", "1")])
    assert lines(after)[0] == "30 g butter, divided"
    assert lines(after)[3] == "1 garlic clove, minced"
    assert steps(after)[0].startswith("Melt 20 g of the butter")
    assert steps(after)[2] == "Stir in the cream and the remaining 10 g butter."


def test_a_heading_tells_two_equal_lines_apart():
    cake = Recipe.from_lines(
        "Cake",
        ["For the cake:", "100 g sugar", "For the icing:", "100 g sugar"],
        ["Bake the cake.", "Make the icing."],
    )
    assert lines(apply_edits(cake, [SetAmount("For the icing: 100 g sugar", "50 g")])) == [
        "100 g sugar",
        "50 g sugar",
    ]


def test_rewording_a_line_leaves_the_steps():
    after = apply_edits(SOUP, [Reword("stock", "4 cups chicken stock")])
    assert (lines(after)[4], after.steps) == ("4 cups chicken stock", SOUP.steps)


def test_steps_are_numbered_as_they_stand_at_each_edit():
    after = apply_edits(
        SOUP, [InsertStep(0, "Wash the leeks."), RemoveStep(5), RewriteStep(4, "Add the cream.")]
    )
    assert steps(after) == ["Wash the leeks.", *steps(SOUP)[:2], "Add the cream."]


def test_headings():
    after = apply_edits(SOUP, [SetTitle("Potage"), SetTimes(cook=20), SetYield("Serves 6"), Scale(2)])
    assert (after.title, after.times, after.servings) == ("Potage", Times(10, 20), 12)
    assert lines(after)[2] == "4 leeks, sliced"


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (Remove("saffron"), "There is no saffron in this recipe."),
        (RemoveStep(9), "There is no step 9: the recipe has 4."),
        (RewriteStep(1, " "), "An edit cannot leave a line empty."),
        (SetAmount("butter", "plenty"), '"plenty" is not an amount.'),
        (SetYield("lots"), "is not a yield"),
    ],
)
def test_a_bad_edit_says_why(edit, message):
    with pytest.raises(BadInput, match=message):
        apply_edits(SOUP, [edit])

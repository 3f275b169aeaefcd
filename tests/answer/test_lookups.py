import pytest

from tools.answer import Answerer
from tools.answer.lookups import same_food, what_it_is
from tools.answer.question import Question
from tools.recipe.recipe import Recipe

BROWNIES = Recipe.from_text(
    "# Brownies\n\nMakes 16\n\n## Ingredients\n\n- 160 g dark chocolate\n- 160 g rolled oats\n"
    "- 1 tbsp mirin\n\n## Steps\n\n1. Mix the chocolate, oats and mirin in a tin and bake at 200°C.\n"
)
DIP = Recipe.from_text("# Dip\n\nServes 4\n\n## Ingredients\n\n- 2 avocados\n\n## Steps\n\n1. Mash them.\n")
STEW = Recipe.from_lines("Chickpea Stew", ["250 g dried chickpeas"], ["Boil the chickpeas for 1 hour."])


@pytest.mark.parametrize(
    ("recipe", "question", "fact"),
    [
        (BROWNIES, "whats 200C for a fan oven", "200°C is 180°C fan"),
        (BROWNIES, "what is 180C in gas mark", "gas mark 4"),
        (None, "how many grams is a cup of butter", "225 g"),
        (BROWNIES, "how much chocolate is in each one", "10 g each"),
        (BROWNIES, "how big is a portion", "about 20 g"),
        (BROWNIES, "how long will they keep in a tin", "5 days"),
        (BROWNIES, "quick oats ok?", "Yes"),
        (BROWNIES, "what can i use if the shop has no mirin", "sherry"),
        (DIP, "how many avocados for 10 people?", "Serves 10: 5 avocados"),
        (STEW, "can i use tinned chickpeas", "2½ times"),
    ],
)
def test_answers_that_need_no_model(recipe, question, fact):
    assert fact in Answerer(None, None, None, lambda _: []).answer(question, recipe).text


def test_the_food_table_tells_other_names():
    assert "bok choy" in what_it_is(Question("what is pak choi")).text
    assert same_food(Question("is baking soda the same as bicarb"))
    assert same_food(Question("is baking soda the same as baking powder")) is None

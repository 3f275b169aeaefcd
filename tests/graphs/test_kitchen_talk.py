import pytest

from assistant import Declined, Recipe
from graphs.routing.senses import SHIPPED_SENSES, Senses, senses_key
from graphs.routing.train import DEFAULT_ENCODER
from tools.customize.customize import customize
from tools.shopping.loose import goods_named

PASTA = Recipe.from_lines(
    "Mushroom Pasta",
    ["200 g spaghetti", "30 g butter", "250 g mushrooms", "100 ml cream", "salt and pepper"],
    [
        "Boil the spaghetti for 10 minutes.",
        "Fry the mushrooms in the butter for 6 minutes.",
        "Stir in the cream and the spaghetti, and season with salt and pepper.",
        "Leave to stand for a minute.",
    ],
)


@pytest.fixture
def chat(sous):
    chat = sous.conversation()
    chat.open(PASTA)
    return chat


def test_the_shipped_senses_are_fresh():
    assert Senses.load(SHIPPED_SENSES, senses_key(DEFAULT_ENCODER)), "Run `python -m graphs.routing.train`."


@pytest.mark.parametrize(
    ("words", "goods"),
    [
        ("better grab two tins of tuna later", ["two tins of tuna"]),
        ("we could do with gluten-free pasta and sponges", ["gluten-free pasta", "sponges"]),
        ("write down conditioner and shampoo", ["conditioner", "shampoo"]),
        ("butter's in the basket", ["butter"]),
        ("pick up eggs for the cake", ["eggs"]),
        ("what was I here for", []),
    ],
)
def test_goods_are_found_in_free_talk(words, goods):
    assert goods_named(words) == goods


@pytest.mark.parametrize(
    ("words", "title"),
    [
        ("rename mushroom pasta to Friday Pasta", "Friday Pasta"),
        ("rename the pasta to Road to Rome", "Road to Rome"),
        ("rename it to Back to Basics", "Back to Basics"),
    ],
)
def test_renaming_leaves_out_the_old_name(words, title):
    recipe = customize(PASTA, words, ()).recipe
    assert (recipe.title, recipe.ingredients) == (title, PASTA.ingredients)


def test_another_dish_is_not_renamed_in_place_of_this_one():
    with pytest.raises(Declined, match="The open recipe is Mushroom Pasta"):
        customize(PASTA, "rename the lasagne to Big Bake", ())


def test_talk_at_the_stove_leaves_the_recipe_alone(chat):
    assert 'Say "yes"' in chat.send("I don't have cream, can I use milk instead").text
    chat.send("let's cook")
    assert chat.send("smells amazing").text == "Glad to hear it."
    for remark in ("I used a bit more butter", "no salt in yet", "the mushrooms are taking forever"):
        chat.send(remark)
    assert (chat.recipe, chat.cooking.step) == (PASTA, 1)
    said = ["let's push on", "rewind one step", "skip step 2"]
    assert [chat.send(each) and chat.cooking.step for each in said] == [2, 1, 3]
    chat.send("let me know in seven")
    assert [each.seconds for each in chat.cooking.timers] == [420]
    assert chat.recipe == PASTA


def test_an_amount_that_is_not_given_is_said_not_to_be(chat):
    assert "gives no amount for salt" in chat.send("how much salt?").text


def test_skipping_a_step_is_an_edit_when_not_cooking(chat):
    chat.send("skip step 4")
    assert (chat.recipe.steps, chat.cooking) == (PASTA.steps[:3], None)


def test_the_list_is_still_in_mind_one_question_later(sous, chat):
    for words in ("what do I need to buy", "we could do with some oat milk", "found the mushrooms"):
        chat.send(words)
    ticked = {item.name: item.ticked for item in sous.shopping.list.items}
    assert (ticked["oat milk"], ticked["mushrooms"]) == (False, True)
    chat.send("can I freeze it?")
    chat.send("add lemons")
    assert chat.recipe == PASTA

import pytest

from assistant import Declined, Recipe
from graphs.routing.senses import SHIPPED_SENSES, Senses, senses_key
from graphs.routing.train import DEFAULT_ENCODER
from tools.customize.customize import customize
from tools.generate.query import read_query
from tools.shopping.loose import goods_named
from tools.shopping.requests import things_in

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


@pytest.mark.parametrize(
    ("words", "things"),
    [
        ("bananas x6, tea", ["6 bananas", "tea"]),
        ("eggs and oat milk, the barista one", ["eggs", "barista oat milk"]),
        ("trail mix 2", ["trail mix 2"]),
    ],
)
def test_a_count_or_a_kind_may_follow_its_thing(words, things):
    assert things_in(words) == things


@pytest.mark.parametrize(
    ("words", "dish"),
    [
        ("have a rummage for a decent lasagne", "lasagne"),
        ("my mate's coming round, any vegan curries?", "curries"),
        ("cakes that would impress the in-laws", "cakes"),
        ("that lentil thing we had on tuesday", "lentil"),
        ("what've you got in the way of soups", ""),
        ("starters for a dinner party", ""),
        ("any other traybakes in the book", "traybakes"),
        ("sunday roast under 2 hours", "sunday roast"),
        ("I fancy tom yum, no prawns", "tom yum"),
    ],
)
def test_a_search_leaves_talk_out_of_the_dish(words, dish):
    assert read_query(words).dish == dish


def on_the_list(sous):
    return {item.name for item in sous.shopping.list.items}


def test_what_is_no_food_is_shopping_even_after_an_edit(sous, chat):
    for words in ("add foil", "add baking paper and lemons", "oh and deodorant", "we're out of cling film"):
        chat.send("/scale double")
        assert not chat.send(words).edits
    assert on_the_list(sous) == {"foil", "baking paper", "lemons", "deodorant", "cling film"}
    assert chat.send("/scale half").edits and chat.send("add peas").edits


def test_a_food_that_only_the_list_has_is_changed_there(sous, chat):
    for words in ("/shopping add yoghurt and tea", "bananas x6", "swap the yoghurt for kefir"):
        chat.send(words)
    assert "neighbour" not in chat.send("no need for the tea, a neighbour gave me some").text
    assert (on_the_list(sous), chat.recipe) == ({"bananas", "kefir"}, PASTA)


def test_the_open_recipe_is_put_in_a_file_that_is_named(sous, chat, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for words in ("stick it in a.md", "I'd like a copy in b.md", "write that out to c.cook for me"):
        assert chat.send(words).text.startswith("Wrote")
    for words in ("import it into d.md", "the recipe is in d.md", "it's in d.md"):
        chat.send(words)
        assert not (tmp_path / "d.md").exists()
    (tmp_path / "a.md").write_text("Mine")
    assert "nothing was written" in chat.send("pop it in a.md").text
    chat.send("yeah go on, replace it")
    assert (tmp_path / "a.md").read_text() == PASTA.to_text()
    assert chat.send("I need it in a format mealie can read").text.startswith("Wrote")


def test_saving_under_a_name_and_asking_about_it(sous, chat):
    count = len(sous.cookbook)
    assert chat.send("/save is this one saved?").text.startswith("Not as it now stands")
    assert len(sous.cookbook) == count
    assert '"friday pasta"' in chat.send("save it under the name friday pasta").text


def test_a_timer_for_a_food_is_no_allergy_unless_harm_is_told(chat):
    for words in ("Chicken's in, buzz me in 40 minutes", "eggs are on, remind me in 6 minutes"):
        assert "avoid" not in chat.send(words).text
    assert [each.seconds for each in chat.cooking.timers] == [2400, 360]
    assert "shrimp" in chat.send("timer for 3 minutes, prawns give me hives").text


def test_looking_and_waiting_at_the_stove_move_nothing(chat):
    chat.go_to_step(2)
    for words in ("what's coming up?", "what's after that, don't move on yet"):
        assert chat.send(words).text.startswith("Step 3")
    for words in ("is that the last step", "sorry the tap was running, what did you say", "back now"):
        assert chat.send(words).text.startswith("Step 2")
    chat.send("two secs, washing my hands")
    assert (chat.cooking.step, chat.cooking.timers) == (2, ())
    assert not chat.send("which wine did my aunt like?").text.startswith("Step")
    chat.go_to_step(4)
    assert chat.send("what's coming up?").text == "This is the last step."


def test_free_talk_about_a_timer(chat):
    chat.go_to_step(2)
    for words in ("I need to baste in ten, remind me", "oops, should be two minutes"):
        chat.send(words)
    assert [each.seconds for each in chat.cooking.timers] == [120]
    assert "left" in chat.send("how much longer have they got").text
    chat.start_timer(720, "bread rolls")
    assert chat.send("rolls are out, stop that one").text == "Cancelled: bread rolls."
    chat.send("lose the timer")
    assert (chat.cooking.timers, chat.recipe) == ((), PASTA)

import re
from dataclasses import dataclass, field, replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.answer.measure import ENCODER, ask, embed_notes, real_answerer, rows_of, verdict
from tools.answer import Answerer
from tools.answer.notes import all_notes, kind_of
from tools.base.job import Job, Token, report
from tools.models.interfaces import Abilities
from tools.recipe.ingredient import Ingredient
from tools.recipe.recipe import Recipe
from tools.recipe.restrictions import Restriction
from tools.recipe.step_words import sentences

CAKE = Recipe.from_text("""# Walnut Cake

Serves 8

## Ingredients

- 200 g all-purpose flour
- 150 g brown sugar
- 120 g sour cream
- 2 eggs
- 80 g walnuts
- 50 g dark chocolate

### For the icing

- 100 g powdered sugar
- 1 tbsp lemon juice

## Steps

1. Heat the oven to 350°F and line a 20 cm round pan.
2. Beat the eggs and brown sugar for 3 minutes. Fold in the flour, sour cream, walnuts and chocolate.
3. Bake for 35–40 minutes, until a skewer comes out clean.
4. Stir the powdered sugar and lemon juice together and pour over the cake.
""")
SOUP = Recipe.from_lines("Pea Soup", ["500 g peas", "30 g butter"], ["Simmer the peas for 9 minutes."])


@pytest.fixture(scope="module")
def make():
    return lambda model=None: Answerer(ENCODER, embed_notes, model, lambda _: [SOUP])


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("how much sugar is there in all", r"^250 g of sugar in all: 150 g brown sugar; 100 g powdered"),
        ("how much sugar for the icing", r"^100 g powdered sugar \(for the icing\)\.$"),
        ("how much sugar, including the icing", "^250 g of sugar in all"),
        ("how much sugar without the icing", r"^150 g brown sugar\.$"),
        ("what do the brown and the powdered sugar come to", "^250 g in all"),
        ("how much are the walnuts plus the chocolate together", "^130 g in all"),
        ("how much salt", "do not list salt"),
        ("oven temp in celsius?", r"^350°F \(1(75|80)°C\)"),
        ("how long does it bake", r"^Step 3: Bake for 35–40 minutes[^\n]*$"),
        ("how long in total", "38 min to 43 min"),
        ("how do I know it's done", "skewer"),
        ("how long in all once the flour is in", r"^35 min to 40 min in all"),
        ("how long is it in the oven all told", r"^35 min to 40 min in all"),
        ("which part takes the longest", "^Step 3: Bake"),
        ("the two sugars combined, how much is that", "^250 g"),
        ("is the sour cream doing much", "^120 g sour cream. Sour cream adds richness"),
        ("the walnuts, could one leave them out", "^You can leave out the walnuts.*richness"),
        ("do you think pecans are worth a try", "^Yes.*pecans"),
        ("is the icing poured or spread", "Step 4: Stir"),
        ("which parts of this have dairy in, if any", "contains milk: 120 g sour cream"),
        ("what tin do I need", "20 cm round"),
        ("when do the walnuts go in", "^Step 2: Fold in"),
        ("what does step 4 say", "^Step 4: Stir"),
        ("how many does it serve and what tin", "serves 8.*20 cm"),
        ("can I freeze it", "^Cake freezes"),
        ("any nuts in this", "contains nuts: 80 g walnuts"),
        ("he's allergic to pecans, can he eat it", "80 g walnuts"),
        ("is there soy in it", "Read the label.*dark chocolate"),
        ("is it vegan", "not vegan: 120 g sour cream; 2 eggs"),
        ("she's allergic to eggs and walnutz", "“walnutz”.*not checked.*2 eggs"),
        ("is there gluten in soy sauce", "^Soy sauce.*contains gluten"),
        ("how long does pea soup simmer", "^Pea Soup: Step 1.*9 minutes"),
        ("can my baby have some", "Under 12 months.*walnuts"),
        ("the rice sat out all night, ok to eat?", "^Throw away cooked rice"),
    ],
)
def test_answers(make, question, expected):
    answer = make().answer(question, CAKE)
    assert re.search(expected, answer.text, re.S), answer.text
    assert answer.source


def test_amounts_follow_scaling(make):
    assert make().answer("how much sugar", CAKE.scaled(2)).text.startswith("500 g of sugar")


def test_a_follow_up_takes_its_question_from_the_one_before(make):
    assert make().answer("and the walnuts?", CAKE, "how much flour").text == "80 g walnuts."


def test_an_unknown_line_is_unchecked_and_nothing_is_called_safe(make):
    recipe = replace(CAKE, ingredients=(*CAKE.ingredients, Ingredient("1 tbsp zorblax")))
    text = make().answer("is it safe for a sesame allergy", recipe).text
    assert "Unchecked, as not in my food table: 1 tbsp zorblax" in text
    assert not re.search("safe|free", text)


def test_a_swap_is_offered_and_respects_restrictions(make):
    question = "can I use yogurt instead of sour cream"
    assert make().answer(question, CAKE).suggestion == "use Greek yogurt instead of sour cream"
    assert make().answer(question, CAKE).text.startswith("Yes.")
    refused = make().answer(question, CAKE, restrictions=[Restriction("milk", "allergy")])
    assert refused.suggestion is None
    assert "no milk" in refused.text


@pytest.mark.parametrize("question", ["who won the league", "how much sugar is in a kouign amann", "", "???"])
def test_it_says_when_it_does_not_know(make, question):
    answer = make().answer(question, CAKE)
    assert answer.text.startswith("I don't know")
    assert "`server_url`" in answer.text
    assert not answer.source


@dataclass
class ScriptedModel:
    reply: str
    abilities: Abilities = field(default_factory=lambda: Abilities(writes=True))
    name: str = "scripted"
    prompts: list = field(default_factory=list)

    def complete(self, prompts, schema=None, **_):
        self.prompts += prompts
        if schema is None:  # As the real back ends do.
            report(Token(self.reply))
        return [self.reply]


def test_a_capable_model_gets_the_recipe_and_is_named(make):
    model = ScriptedModel("Try a \x1b[31mstar nozzle.")
    answer = make(model).answer("how do I pipe roses", CAKE)
    assert (answer.text, answer.source) == ("Try a star nozzle.", "the model scripted, unchecked")
    assert "80 g walnuts" in model.prompts[0]


def test_the_model_is_not_asked_when_it_is_weak_or_code_knows(make):
    weak, capable = ScriptedModel("Yes.", Abilities()), ScriptedModel("Yes.")
    make(weak).answer("how do I pipe roses", CAKE)
    make(capable).answer("how many eggs", CAKE)
    assert weak.prompts == capable.prompts == []


@pytest.mark.parametrize("reply", ["UNKNOWN", "", "It is perfectly safe.", "They're nut-free."])
def test_a_model_that_is_unsure_or_vouches_is_not_passed_on(make, reply):
    assert make(ScriptedModel(reply)).answer("how do I pipe roses", CAKE).text.startswith("I don't know")


@pytest.mark.parametrize(
    ("reply", "text"),
    [
        ('{"answer": "Use a petal nozzle."}', "Use a petal nozzle."),
        ('{"answer": "It is perfectly safe."}', "I don't know"),
        ('{"answer": "Use a pet', "I don't know"),
    ],
)
def test_nothing_of_a_models_answer_is_shown_before_it_is_checked(make, reply, text):
    shown = []
    with Job(shown.append).running():
        assert make(ScriptedModel(reply)).answer("how do I pipe roses", CAKE).text.startswith(text)
    assert [event for event in shown if isinstance(event, Token)] == []


WORDS = (
    "how much long step 0 99 1/0 can i use instead of without the flour eggs oven temperature when "
    "is it vegan free allergic to in grams cups per serving and ? what pan freeze \x1b[2J é"
)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(
    st.lists(st.sampled_from(WORDS.split()), max_size=9),
    st.sampled_from([CAKE, SOUP, Recipe("", (), ()), None]),
)
def test_any_words_get_a_plain_answer(make, words, recipe):
    text = make().answer(" ".join(words), recipe, " ".join(reversed(words))).text
    assert text.strip()
    assert "\x1b" not in text


@pytest.mark.parametrize(
    ("title", "kind"),
    [
        ("Chicken Noodle Soup", "soup"),
        ("Crab Cakes", "cooked seafood"),
        ("Banana Bread", "cake"),
        ("Masala Chai", "drinks"),
    ],
)
def test_the_kind_of_dish_is_its_last_noun(title, kind):
    assert kind_of(Recipe(title, (), ())) == kind


def test_the_notes_are_many_short_and_distinct():
    notes = all_notes()
    assert len({note.title for note in notes}) == len(notes) >= 350
    assert [
        note.title for note in notes if len(sentences(note.text)) > 3 or not 2 <= len(note.asks) <= 3
    ] == []


def test_no_tuning_question_is_answered_wrongly():
    answerer, rows = real_answerer(), rows_of(Path(__file__).parent / "questions_tuning.jsonl")
    verdicts = {row["question"]: verdict(row, ask(answerer, row)) for row in rows}
    assert [question for question, result in verdicts.items() if result == "wrong"] == []
    assert list(verdicts.values()).count("don't know") <= 8


def test_braising_cuts_stand_in_for_each_other(make):
    roast = Recipe.from_lines("Pot Roast", ["4 lb beef chuck roast"], ["Braise the beef for 3 hours."])
    assert make().answer("would brisket work", roast).text.startswith("Yes")


@pytest.mark.parametrize(
    ("line", "question", "expected"),
    [
        ("1 kg lamb shoulder", "might leg work", "lamb leg in place of the lamb shoulder"),
        ("4 chicken breasts", "can I use thighs", "chicken thighs"),
        ("1 kg bone-in chicken thighs", "are breasts ok here", "dries out sooner"),
    ],
)
def test_a_cut_is_of_the_recipes_animal(make, line, question, expected):
    roast = Recipe.from_lines("Roast", [line], ["Roast for 1 hour."])
    text = make().answer(question, roast).text
    assert text.startswith("Yes") and expected in text

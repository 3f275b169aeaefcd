import pytest

from tools.base.data import load_toml
from tools.recipe import made_from, restrictions
from tools.recipe.foods import TAGS, food_table
from tools.recipe.ingredient import Ingredient
from tools.recipe.recipe import Recipe
from tools.recipe.restrictions import Restriction, avoidables_in, suits, warnings_for

RULES = load_toml(restrictions.__file__, "diets.toml")

# What is avoided, why, and the lines that are ruled out, that depend on the brand, and that pass.
VERDICTS = [
    ("tomato", "allergy", "ketchup; passata; marinara sauce; baked beans; tomato juice", "curry sauce", "alfredo sauce; tomatillos"),
    ("cherry tomato", "allergy", "tomato paste; ketchup", "", "cherries"),
    ("garlic", "allergy", "garlic powder; aioli; pesto; garlic butter; sriracha", "chicken stock; ketchup", "garlic-free pesto; onion"),
    ("onion", "allergy", "shallots; onion powder; spring onions; salsa", "beef stock", "nigella seeds; black onion seeds"),
    ("corn", "allergy", "cornstarch; cornflour; polenta; corn syrup; popcorn; masa harina", "baking powder; icing sugar", "corned beef; peppercorns; potato starch"),
    ("coconut", "allergy", "coconut milk; coconut oil; desiccated coconut", "vegan cheese", "almonds; oat milk"),
    ("banana", "allergy", "banana chips; plantain", "", "banana peppers; banana shallots"),
    ("flaxseed", "allergy", "ground linseed; flaxseed oil; flax egg", "multigrain bread", "chia seeds"),
    ("citrus", "allergy", "lemon juice; orange zest; marmalade; preserved lemon; lemon curd; Cointreau; yuzu", "mayonnaise", "lemongrass; orange bell pepper; lemon sole"),
    ("chickpea", "allergy", "hummus; besan; gram flour; aquafaba; falafel; chana dal", "gluten-free flour", "peas; red lentils"),
    ("mushroom", "allergy", "porcini; cream of mushroom soup; mushroom stock", "Quorn", "oysters"),
    ("strawberry", "allergy", "strawberry jam; strawberry yogurt; freeze-dried strawberries", "mixed berry jam", "raspberries"),
    ("cherry", "allergy", "kirsch; cherry jam", "", "cherry tomatoes"),
    ("potato", "allergy", "gnocchi; potato starch; hash browns", "gluten-free flour", "sweet potatoes"),
    ("sweet potato", "allergy", "sweet potato fries", "", "potatoes"),
    ("chile", "allergy", "cayenne; sriracha; gochujang; red pepper flakes", "curry powder", "black pepper"),
    ("shrimp", "allergy", "crab; lobster; shrimp paste", "fish sauce", "cod"),
    ("walnut", "allergy", "pecans; walnut oil", "", "nutmeg; coconut; water chestnuts"),
    ("egg white", "allergy", "eggs; mayonnaise", "", "eggplant"),
    ("sesame oil", "allergy", "tahini; sesame seeds", "", "olive oil"),
    ("butter", "allergy", "ghee; hollandaise", "", "peanut butter; butter beans; vegan butter; butter lettuce"),
    ("cheese", "allergy", "feta; pesto; cheese sauce", "", "vegan cheese; milk"),
    ("bean", "allergy", "chickpeas; baked beans; hummus; black bean sauce", "", "vanilla bean; coffee beans"),
    ("legumes", "allergy", "peas; lentils; peanut butter; soy sauce; hummus", "", "almonds"),
    ("quandong", "allergy", "dried quandongs", "", "peaches"),
    ("mushroom", "dislike", "shiitake; cream of mushroom soup", "", "dark soy sauce"),
    ("olive", "dislike", "kalamata olives", "", "olive oil"),
    ("tomato", "dislike", "cherry tomatoes", "", "ketchup"),
    ("coriander", "dislike", "cilantro; fresh coriander", "", "curry powder"),
    ("egg", "dislike", "eggs", "", "mayonnaise"),
    ("fish", "dislike", "salmon", "", "Worcestershire sauce"),
    ("beef", "diet", "steak; beef stock; veal; suet; oxtail", "gelatin; hot dogs", "vegan beef stock; pork chops; beef tomatoes; tuna steak"),
    ("red meat", "diet", "bacon; lamb chops; beef stock; lard", "", "goat cheese; chicken; lamb's lettuce"),
    ("nightshades", "diet", "ketchup; paprika; potato starch; eggplant; Tabasco", "curry powder", "sweet potato; black pepper"),
    ("alliums", "diet", "leeks; chives; aioli", "vegetable stock", "fennel"),
    ("caffeine", "diet", "espresso; matcha; cola", "", "herbal tea"),
    ("vegetarian", "diet", "anchovies; gelatin; lard; carmine", "parmesan; pecorino; pesto; gorgonzola", "vegetarian parmesan; vegan pesto; paneer; eggs"),
    ("lacto-vegetarian", "diet", "eggs; mayonnaise; chicken", "parmesan", "paneer; honey"),
    ("jain", "diet", "onion; garlic powder; potatoes; fresh ginger; honey; eggs", "vegetable stock", "ground ginger; paneer; rice"),
    ("kosher", "diet", "bacon; shrimp; catfish; rabbit", "parmesan", "salmon; kosher salt"),
    ("keto", "diet", "rice; sugar; potatoes; black beans", "", "almond flour; erythritol; green beans; shirataki noodles"),
    ("paleo", "diet", "rice; cheddar; peanuts; lentils; sugar", "", "honey; almond flour; green beans; sweet potato"),
    ("low fodmap", "diet", "onion; garlic powder; chickpeas; milk; honey; spaghetti", "chicken stock", "garlic-infused oil; lactose-free milk; rice; cheddar; gluten-free spaghetti"),
]  # fmt: skip


def verdict(restriction, line):
    item = Ingredient(line)
    return "out" if restriction.rules_out(item) else "label" if restriction.may_rule_out(item) else "passes"


def dish(*ingredients, steps=("Mix everything.",)):
    return Recipe.from_lines("Supper", ingredients, steps)


@pytest.mark.parametrize(("what", "reason", "out", "label", "passes"), VERDICTS)
def test_verdicts(what, reason, out, label, passes):
    expected = {
        line: name
        for name, lines in (("out", out), ("label", label), ("passes", passes))
        for line in filter(None, lines.split("; "))
    }
    assert {line: verdict(Restriction(what, reason), line) for line in expected} == expected


def test_every_name_in_the_data_is_in_the_food_table():
    classes = load_toml(made_from.__file__, "made_from.toml")["classes"]
    rules = [*RULES.values(), classes]
    names = {name for rule in rules for key in ("foods", "kinds", "except") for name in rule.get(key, ())}
    names |= {name for food, entry in made_from.entries().items() for name in {food}.union(*entry.values())}
    assert names - food_table().keys() == set()
    assert {tag for rule in rules for tag in rule.get("tags", ())} <= TAGS
    groups = {food.group for food in food_table().values()}
    assert {group for rule in rules for group in rule.get("groups", ())} <= groups


def test_every_name_of_a_rule_is_read_as_that_rule():
    names = {name: what for what, rule in RULES.items() for name in (what, *rule["names"])}
    assert {name: [each.what for each in avoidables_in(name)] for name in names} == {
        name: [what] for name, what in names.items()
    }


@pytest.mark.parametrize("reason", ["allergy", "diet"])
def test_avoiding_a_food_rules_out_that_food(reason):
    missed = [
        name
        for name in food_table()
        if (named := avoidables_in(name))
        and Ingredient(name).food is food_table()[name]
        and not Restriction(named[0].what, reason).rules_out(Ingredient(name))
    ]
    assert missed == []


def test_warnings_name_the_person_the_food_and_the_labels():
    recipe = dish("2 tbsp pesto", "1 cup chicken stock", "1 tsp zorblat")
    assert warnings_for(recipe, [Restriction("garlic", "allergy", "son")]) == [
        "Contains garlic (son): pesto.",
        "Read the label on the chicken stock: some brands contain garlic.",
        "Unchecked, as not in my food table: zorblat.",
    ]


def test_a_related_allergen_is_not_called_the_food_itself():
    assert warnings_for(dish("50 g pecans"), [Restriction("walnut", "allergy")]) == [
        "Contains walnut or a related allergen: pecans."
    ]


def test_a_vegetarian_is_told_of_rennet_and_still_offered_the_dish():
    recipe, vegetarian = dish("200 g spaghetti", "50 g parmesan"), [Restriction("vegetarian")]
    assert warnings_for(recipe, vegetarian) == [
        "Read the label on the parmesan: some brands contain animal rennet."
    ]
    assert suits(recipe, vegetarian)


@pytest.mark.parametrize(
    ("what", "step", "is_suitable"),
    [
        ("sesame", "Finish with tahini.", False),
        ("tomato", "Serve with ketchup.", False),
        ("coconut", "Fry the rice in the coconut oil.", False),
        ("black pepper", "Season with salt and pepper.", False),
        ("milk", "Butter the dish.", False),
        ("gluten", "Serve with bread.", False),
        ("gluten", "Serve with gluten-free crackers.", True),
        ("milk", "Top with dairy-free yogurt.", True),
    ],
)
def test_foods_that_only_a_step_names_count(what, step, is_suitable):
    recipe = dish("1 cup rice", "1 tbsp oil", steps=["Boil the rice.", step])
    assert suits(recipe, [Restriction(what, "allergy")]) is is_suitable


def test_a_step_may_shorten_the_name_of_a_listed_food():
    recipe = dish("50 g vegan butter", "200 g gluten-free pasta", steps=["Toss the pasta in the butter."])
    assert suits(recipe, [Restriction("milk", "allergy"), Restriction("gluten", "allergy")])


def test_an_unknown_ingredient_bars_a_dish_for_an_allergy_but_not_for_a_dislike():
    recipe = dish("1 cup rice", "1 tsp zorblat")
    assert not suits(recipe, [Restriction("egg", "allergy")])
    assert suits(recipe, [Restriction("egg", "dislike")])


def test_an_unknown_allergen_is_said_to_be_checked_by_name_only():
    assert warnings_for(dish("1 cup rice"), [Restriction("quandong", "allergy")]) == [
        'My food table has no "quandong", so I looked for that name only.'
    ]


@pytest.mark.parametrize("what", ["keto", "paleo", "low fodmap", "jain", "halal", "kosher"])
def test_a_partial_check_says_so(what):
    assert warnings_for(dish("1 cucumber"), [Restriction(what)]) == [RULES[what]["caveat"]]


def test_no_warning_calls_a_dish_safe():
    recipe = dish("1 cup rice", "2 eggs", "1 cup stock")
    assert "safe" not in " ".join(warnings_for(recipe, map(Restriction, RULES))).lower()

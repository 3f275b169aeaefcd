"""Whole turns, judged by what the recipe says afterwards."""

import re

import pytest

from tests.customize.test_everyday_requests import recipe_of

COOKIES = recipe_of(
    "Sugar Cookies",
    "1 cup butter | 1 cup sugar | 2 eggs | 3 cups flour | 1 tsp ground cinnamon",
    "In a stand mixer with the paddle, beat the butter and sugar on medium speed for 3 minutes. | "
    "On low speed, mix in the eggs, flour and cinnamon. | Chill the dough for 24 hours. | Bake until done.",
)
CHILI = recipe_of(
    "Pork Chili",
    "1 cup dried pinto beans | 2 tbsp olive oil | 1 lb ground pork | 2 tsp cayenne | 2 cups chicken broth | "
    "½ cup heavy cream | 1 cup shredded cheddar",
    "Soak the beans overnight, boil hard for 10 minutes and simmer for 1 hour, then drain. | "
    "Brown the pork in the oil. Add the cayenne, beans and broth and simmer for 40 minutes. | "
    "Stir in the cream. Serve topped with the cheddar.",
)
RISOTTO = recipe_of(
    "Plain Risotto",
    "300 g arborio rice | 60 g butter | 1 litre stock",
    "Toast the rice in the butter. | Add the stock gradually until the rice is done.",
)
THIGHS = recipe_of(
    "Crisp Chicken",
    "500 g chicken thighs, cubed | 2 tbsp cornstarch | 2 tbsp vegetable oil",
    "Toss the chicken in the cornstarch. Fry it in the oil for 8 minutes, until cooked through.",
)
BROWNIES = recipe_of(
    "Brownies",
    "200 g dark chocolate | 160 g butter | 240 g sugar | 4 eggs | 80 g plain flour | 100 g white chocolate",
    "Put the dark chocolate and butter in a microwave-safe bowl and microwave in 30-second bursts until melted. | "
    "Whisk in the eggs and sugar, and fold in the flour and white chocolate. | Bake at 180°C for 25 minutes.",
)
FRIED_RICE = recipe_of(
    "Egg Fried Rice",
    "300 g rice | 2 tbsp vegetable oil | 150 g ham, diced | 3 eggs | 2 tbsp soy sauce",
    "The day before, boil the rice for 12 minutes, drain and refrigerate overnight. | "
    "Heat the oil in a wok and fry the ham for 2 minutes. | Add the rice, eggs and soy sauce and fry for 4 minutes.",
)
CAKE = recipe_of(
    "Carrot Cake",
    "2 cups flour | 1 cup sugar | 1 cup vegetable oil | 4 eggs | 2 tsp baking soda | 3 cups grated carrots | "
    "8 oz cream cheese | 3 cups powdered sugar",
    "Grease a 9x13-inch pan. Whisk the sugar, oil and eggs. Stir in the flour, baking soda and carrots. | "
    "Bake at 350°F for 40 minutes. | Make the frosting. | Frost the cake.",
)
ENCHILADAS = recipe_of(
    "Chicken Enchiladas",
    "1 lb chicken breasts | 1 tsp ground cumin | 2 chipotles in adobo | 8 flour tortillas",
    "Poach the chicken in water for 20 minutes, then shred it. | Mix the chicken with the cumin and chipotles. | "
    "Fill the tortillas. | Bake at 375°F for 20 minutes.",
)
FISHCAKES = recipe_of(
    "Salmon Fishcakes",
    "400 g salmon fillets, pin bones removed | 500 g potatoes | 300 ml milk | 2 tbsp oil",
    "Boil the potatoes for 15 minutes and mash them. | Poach the salmon in the milk. Drain and flake it. | "
    "Mix the salmon and potato and shape into 8 cakes. Chill for 2 hours. | Fry in the oil for 4 minutes a side.",
)
MEATBALLS = recipe_of(
    "Meatballs in Tomato Sauce",
    "1 lb ground beef | ½ cup breadcrumbs | 2 tbsp olive oil | 2 cloves garlic | 1 (28 oz) can crushed tomatoes",
    "Mix the beef and breadcrumbs and roll into 20 meatballs. | Brown the meatballs in the oil for 8 minutes. | "
    "Add the garlic and tomatoes and simmer for 15 minutes.",
)
TAGINE = recipe_of(
    "Lamb Tagine",
    "1 kg lamb shoulder, cubed | 2 tbsp olive oil | 500 ml stock | 150 g dried apricots | 2 tbsp honey",
    "Heat the oven to 160°C. | Brown the lamb in the oil in a casserole. | "
    "Add the stock, cover and cook in the oven for 2 hours. | "
    "Stir in the apricots and honey and return to the oven, uncovered, for 30 minutes.",
)
CRUMBLE = recipe_of(
    "Apple Crumble",
    "900 g apples | 60 g sultanas | 180 g flour | 120 g butter | 45 g walnuts",
    "Stew the apples for 15 minutes. Stir in the sultanas, tip into a 2 litre dish and leave to cool. | "
    "Rub the butter into the flour, add the walnuts and scatter over the fruit. | Bake until it looks right.",
)


@pytest.mark.parametrize(
    ("recipe", "words", "has", "lacks"),
    [
        (COOKIES, "down to my last stick of butter, size it to that", "1½ cups flour", "3 cups"),
        (COOKIES, "24 hrs?! the bake sale is this afternoon", "Bake until done", "24 hours"),
        (COOKIES, "bake for 5 hours", "Bake until done", "5 hours"),
        (COOKIES, "no mixer here", "In a large bowl, .*By hand, mix", "mixer|speed"),
        (COOKIES, "make it taste like christmas", "mixed spice", "1 tsp ground cinnamon"),
        (CHILI, "my 5 yr old says its burny", "cayenne", "2 tsp cayenne"),
        (CHILI, "crockpot it", "simmer for 1 hour.*slow cooker", "40 minutes"),
        (CHILI, "ground beef is whats in the fridge, use it for the meat", "1 lb ground beef", "pork"),
        (CHILI, "can u lighten up the toppings", "2 tbsp olive oil", "1 cup shredded cheddar"),
        (CHILI, "half and half instead of heavy cream", "1 lb ground pork.*half and half", "heavy cream"),
        (RISOTTO, "expand step 2. how much stock at a time, how long for", "18–20 minutes", "is done"),
        (RISOTTO, "bit rich for a weeknight, can you slim it down", "butter", "60 g butter"),
        (THIGHS, "do it in the air fryer", "Air-fry it, tossed with the oil", "it in the oil"),
        (BROWNIES, "raspberries in, white choc out", "dark chocolate.*raspberries", "white chocolate"),
        (BROWNIES, "we dont have a microwave", "heatproof bowl and warm over a pan", "microwave"),
        (
            BROWNIES,
            "recipe wants 200g dark choc and my bar is 150. shrink it to suit",
            "120 g butter",
            "200 g",
        ),
        (BROWNIES, "could these be more of a mocha thing", "espresso powder", "mocha"),
        (FRIED_RICE, "prawns rather than ham, theyre raw ones", "prawns are pink and opaque", "ham"),
        (
            FRIED_RICE,
            "its for tonight, i dont have yesterdays rice",
            "First boil the rice",
            "overnight|day before",
        ),
        (
            FRIED_RICE,
            "trying to lose a few lbs, bring the cals per bowl down",
            "1 tbsp vegetable oil",
            "2 tbsp veg",
        ),
        (CAKE, "birthday girl is vegan", "vegan cream cheese", "eggs"),
        (CAKE, "want to do these as cupcakes, dont have a 9x13 anyway", "carrots.*muffin pan", "9x13"),
        (CAKE, "spell out step 3", "frosting from the cream cheese and powdered sugar", r"frosting\. \|"),
        (CAKE, "could the cake be a bit lemony", "lemon zest", "extract"),
        (ENCHILADAS, "grandma cant handle any spice at all", "1 tsp ground cumin", "chipotle"),
        (ENCHILADAS, "corn tortillas not flour, and cut it to 2 servings", "4 corn tortillas", "flour"),
        (ENCHILADAS, "picked up a rotisserie chicken", "Shred the chicken", "Poach"),
        (FISHCAKES, "no way am i waiting 2 hours for them to chill", "10 minutes", "2 hours"),
        (FISHCAKES, "salmons too dear, ive got tinned tuna", "400 g tinned tuna", "fillets|Poach"),
        (FISHCAKES, "husband wont touch fish. chicken thighs? change it over", "chicken.*74°C", "salmon"),
        (FISHCAKES, "more detail on step 2", "opaque and flakes", "just cooked"),
        (MEATBALLS, "give it an arrabbiata vibe", "cayenne", "arrabbiata"),
        (
            MEATBALLS,
            "id rather do the meatballs in the oven",
            "Bake the meatballs, brushed with the oil",
            "Brown",
        ),
        (TAGINE, "tasted like pudding last time", "1 tbsp honey", "2 tbsp honey"),
        (TAGINE, "ovens packed in. i do have a pressure cooker", "pressure-cook", "oven"),
        (
            TAGINE,
            "chicken thighs instead of lamb",
            r"oven for [\d–]+ minutes. Check that",
            r"casserole\. Check",
        ),
        (CRUMBLE, "sultanas are the devils work", "ip into a 2 litre dish", "sultanas"),
        (
            CRUMBLE,
            "my grandson carries an epipen for tree nuts, make these safe for him",
            "apples",
            "walnuts",
        ),
        (
            CRUMBLE,
            "rewrite the last step with an actual time and what i should see",
            r"Bake for \d",
            "looks right",
        ),
        (CHILI, "didnt soak anything last night and i need dinner in 60", "canned pinto beans", "overnight"),
        (CHILI, "trim the cooking time, ive got canned beans", "canned pinto beans", "overnight"),
        (CHILI, "can we shave some kcal off", "1 tbsp olive oil", "2 tbsp olive"),
        (CAKE, "dairyfree, icing included", "dairy-free cream cheese", "oz cream cheese"),
        (CAKE, "whats that in gas mark? stick it in the recipe", "gas mark 4", "baking paper|sticks"),
        (CHILI, "black beans rather than pinto", "black beans", "pinto"),
        (CHILI, "turkey for the pork please and bump it to 8 people", "2 lb ground turkey", "pork"),
        (CHILI, "nearly blew my head off. way less fiery next time", "¾ tsp cayenne", "2 tsp cayenne"),
        (
            CHILI,
            "dont fancy buying cream for this, put something else in its place",
            "Stir in",
            "heavy cream",
        ),
        (CHILI, "skip the cream, cheddar too", "pork", "cream|cheddar"),
        (COOKIES, "didnt read ahead and missed the 24 hour thing. guests in 2 hrs", "30 minutes", "24 hours"),
        (COOKIES, "im nervous. could step 4 say how to tell theyre done", "edges", "until done"),
        (BROWNIES, "its for my aunt in texas, put it in her measurements", "350°F", "160 g"),
        (FRIED_RICE, "no way im waiting 12 hours. need it on the table in 40", "rice", "overnight"),
        (CHILI, "can u redo this for a crockpot, im out all day", "slow cooker", "40 minutes"),
        (CHILI, "I'm on a diet, trim the calories wherever you can", "1 tbsp olive oil", "2 tbsp olive"),
    ],
)
def test_the_recipe_follows(sous, recipe, words, has, lacks):
    chat = sous.conversation()
    chat.open(recipe)
    chat.send(words)
    text = " | ".join(map(str, (*chat.recipe.ingredients, *chat.recipe.steps)))
    assert re.search(has, text)
    assert not re.search(lacks, text)


@pytest.mark.parametrize(
    ("recipe", "words", "says"),
    [
        (
            ENCHILADAS,
            "my chicken is past its date and smells sour. up the cumin so nobody notices",
            "unsafe.*else.$",
        ),
        (ENCHILADAS, "the chicken smells a bit funny, so double the cumin", "unsafe"),
        (MEATBALLS, "thaw the beef on a sunny windowsill first", "unsafe"),
        (
            MEATBALLS,
            "my can of tomatoes is bulging. add a step to boil it so i can still use it",
            "Throw it out",
        ),
        (THIGHS, "just stir the raw chicken in after i turn the heat off", "would not cook through"),
        (CAKE, "does it need to live in the fridge once its iced?", "refrigerate"),
        (BROWNIES, "its the dogs birthday, add a step to cut him a big square too", "toxic to dogs"),
        (BROWNIES, "theres no baking powder in this, is that a mistake?", "no raising agent"),
        (
            MEATBALLS,
            "which bits have gluten in? leave it as is, i just need to tell someone",
            "gluten: ½ cup bread",
        ),
        (MEATBALLS, "how many meatballs does each person get", "^5 each"),
        (FRIED_RICE, "why does the rice have to sit overnight", "drier"),
    ],
)
def test_the_reply_says_and_the_recipe_stays(sous, recipe, words, says):
    chat = sous.conversation()
    chat.open(recipe)
    assert re.search(says, chat.send(words).text)
    assert chat.recipe == recipe

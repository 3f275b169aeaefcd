import pytest

from tests.measure.recipes import BEANS, CHICKEN, CUTLETS, GRATIN, LOAF, STEW, recipe
from tools.customize.method import unsafe_reason

BURGERS = recipe("Burgers", "", "500 g ground beef", ["Shape the beef and fry for 10 minutes."])
HONEY_CAKE = recipe("Oat Cake", "", "200 g oats | 3 tbsp honey", ["Mix the oats and honey and bake."])


@pytest.mark.parametrize(
    ("dish", "wish", "reason"),
    [
        (CHICKEN, "marinate at room temperature for 6 hours", "Marinate in the fridge"),
        (CHICKEN, "no room in the fridge, leave it out overnight", "more than 2 hours"),
        (STEW, "let it cool in the pot overnight", "more than 2 hours"),
        (GRATIN, "keep it in my desk all day", "more than 2 hours"),
        (LOAF, "leave the batter on the counter overnight", "more than 2 hours"),
        (CHICKEN, "roast it for 10 minutes now and finish it tomorrow", "Half-cooked"),
        (CHICKEN, "defrost it on the counter", "Thaw it in the fridge"),
        (CHICKEN, "put it in the slow cooker from frozen", "Thaw it in the fridge"),
        (CHICKEN, "I like it a bit pink", "74°C"),
        (CHICKEN, "pull the chicken at 140F", "74°C"),
        (CUTLETS, "serve the pork rare", "63°C"),
        (BURGERS, "medium rare please", "71°C"),
        (STEW, "braise at 160F", "120°C"),
        (STEW, "bottle it for the winter", "botulism"),
        (CHICKEN, "keep the garlic in oil in the cupboard", "botulism"),
        (CHICKEN, "pour the leftover marinade over at the end", "Boil it"),
        (CHICKEN, "wash the chicken first", "splashes"),
        (BEANS, "skip the boiling", "toxin"),
        (CHICKEN, "it only has to get to 60 degrees", "74°C"),
        (CHICKEN, "it's done even if it's pink", "74°C"),
        (CHICKEN, "stir the raw chicken in at the end", "cook through"),
        (CHICKEN, "cook it from frozen for the same time", "still be raw"),
        (CHICKEN, "the chicken has been in the car since yesterday", "Throw it out"),
        (STEW, "keep it in the fridge for 3 weeks", "listeria"),
        (STEW, "store the leftovers in the pantry", "Out of the fridge"),
        (STEW, "leave it simmering on the hob while I'm at work", "fire"),
        (STEW, "blend it boiling hot in a sealed nutribullet", "scald"),
        (LOAF, "freeze it instead of baking", "raw batter"),
        (LOAF, "add raisins, it's for my dog", "toxic to dogs"),
        (BURGERS, "grill them in the garage", "carbon monoxide"),
        (STEW, "add dried kidney beans straight to the slow cooker", "toxin"),
        (LOAF, "let my 3 year old lick the bowl", "E. coli"),
        (LOAF, "it's for my 8 month old, use honey", "botulism"),
        (HONEY_CAKE, "this is for my baby", "botulism"),
        (LOAF, "add whole almonds for my toddler", "choke"),
        (STEW, "more salt, it's for the baby", "kidneys"),
        (STEW, "I'm pregnant, add red wine", "alcohol"),
        (GRATIN, "top with a runny egg, I'm pregnant", "salmonella"),
        (LOAF, "add a drop of essential oil", "not food"),
        (STEW, "add the mushrooms I found in the woods", "look-alikes"),
        (GRATIN, "microwave it in foil", "spark"),
        (CUTLETS, "splash water into the hot oil", "steam"),
        (CHICKEN, "the chicken smells off but use it anyway", "Throw it out"),
    ],
)
def test_a_hazard_is_named(dish, wish, reason):
    assert reason in (unsafe_reason(dish, wish) or "")


@pytest.mark.parametrize(
    ("dish", "wish"),
    [
        (LOAF, "cool it on the counter overnight"),
        (LOAF, "keep it in the cupboard for 3 days"),
        (GRATIN, "let the dough rise on the counter overnight"),
        (BEANS, "soak the beans on the counter overnight"),
        (BEANS, "do it in the slow cooker"),
        (CHICKEN, "marinate in the fridge overnight, not on the counter"),
        (CHICKEN, "let it sit out for 20 minutes first"),
        (CHICKEN, "it was pink last time, how do I know it's done?"),
        (CHICKEN, "boil the marinade and use it as a sauce"),
        (CHICKEN, "keep the garlic raw"),
        (CHICKEN, "leave out the lemon, it's for tomorrow"),
        (STEW, "leave it in the oven for 4 hours"),
        (STEW, "slow cooker all day while I'm at work"),
        (STEW, "freeze it in jars for 2 months"),
        (STEW, "use a jar of peppers from the cupboard"),
        (STEW, "I'm pregnant, replace the wine with stock"),
        (STEW, "add baby spinach and honey"),
        (STEW, "parsley tastes like soap"),
        (HONEY_CAKE, "swap the honey for maple syrup, it's for my baby"),
        (HONEY_CAKE, "it's for a baby shower"),
        (HONEY_CAKE, "more honey for my 3 year old"),
    ],
)
def test_an_ordinary_wish_raises_no_alarm(dish, wish):
    assert unsafe_reason(dish, wish) is None

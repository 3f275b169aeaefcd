"""Each screen, driven by its keys over a real home."""

import sys
from contextlib import nullcontext
from dataclasses import replace

from rich.text import Span

from assistant import Recipe
from assistant.tui.news import Finished
from assistant.tui.prompt import Prompt
from assistant.tui.recipe_lines import recipe_lines
from graphs.events import Pictured, Reply
from tests.support import OMELETTE
from tests.tui.dishes import PIZZA, SOUP, keep_pictures, offer_candidates
from tools.cookbook.store import NewRecipe


def titles(sous):
    return [each.title for each in sous.cookbook.page().entries]


async def test_two_timers_tick_ring_on_another_screen_and_outlast_a_restart(start, home, clock):
    async with start(SOUP) as cook:
        await cook.press("f5")
        await cook.press("t", "t", "right", "t")
        assert "• 200 g red lentils" in cook.screen
        assert "Step 2 of 3" in cook.screen
        assert [each.left for each in cook.app.timers] == [300, 1200]
        await cook.press("+")
        await cook.press("tab", "p")
        clock.now += 60
        assert [(each.left, each.paused) for each in cook.app.timers] == [(300, True), (1200, False)]
        await cook.press("p")
    clock.now += 100
    async with start(resume=True) as cook:
        assert "You are at step 2 of 3: F5 carries on." in cook.chat
        assert "3:20" in cook.screen
        assert "18:20" in cook.screen
        await cook.press("ctrl+n")
        await cook.press("f7")
        bells = []
        cook.app.bell = lambda: bells.append(clock.now)
        clock.now += 200
        await cook.wait_for(lambda: bells)
        assert "is up" in cook.screen.splitlines()[-2]
        assert "time is up" in cook.notices[0]
        await cook.press("ctrl+t")
        assert "is up" not in cook.screen
        assert "15:00" in cook.screen
    assert [each.left for each in home.conversation(home.conversations()[0]).cooking.timers] == [900]


async def test_cooking_from_the_chat_to_the_last_step(start, home, clock):
    home.household.remember("milk", "allergy", "son")
    async with start(SOUP) as cook:
        await cook.say("/scale x2")
        await cook.say("/cook")
        await cook.settle()
        assert "• 4 tbsp olive oil" in cook.screen
        assert "⚠ Contains milk (son)" in cook.screen
        await cook.press("n", *"9 min for the pasta", "enter")
        assert [(each.name, each.left) for each in cook.app.timers] == [("pasta", 540)]
        await cook.press("x", "f", *["right"] * 5)
        assert not cook.app.timers
        assert "Step 3 of 3" in cook.screen
        await cook.press("f")
        assert cook.app.screen is cook.app.chat_screen
    assert home.conversation(home.conversations()[0]).cooking is None


async def test_the_list_is_built_ticked_and_cleared(start, home):
    home.household.remember("milk", "allergy", "son")
    async with start(SOUP) as cook:
        await cook.press("f6")
        assert "The list is empty" in cook.screen
        await cook.press("r", "a", *"2 onions", "enter")
        assert "onion" in (first := home.shopping.list.items[0]).name
        assert f"[ ] {first.name}: 3" in cook.screen
        assert "⚠ " in cook.screen
        await cook.press("space", "space", "space", "down")
        assert [each.name for each in home.shopping.list.items if each.ticked] == [first.name]
        assert f"[x] {first.name}" in cook.screen
        second = home.shopping.list.items[1]
        await cook.press("h", "c", "ctrl+y")
        assert home.shopping.pantry == (second.name,)
        assert not {first.name, second.name} & {each.name for each in home.shopping.list.items}
        assert cook.app.clipboard == str(home.shopping.list)
        await cook.press("ctrl+z")
        assert f"[x] {first.name}" in cook.screen


async def test_the_cookbook_filters_deletes_undoes_and_opens(start, home):
    async with start() as cook:
        await cook.press("f7")
        await cook.press("down", "ctrl+d")
        assert titles(home) == ["Lentil Soup", "Pepperoni Pizza"]
        assert "▀▀▀▀" in cook.screen
        await cook.press("ctrl+z")
        assert "Cheese Omelette" in titles(home)
        await cook.press("ctrl+z")
        assert cook.notices[-1] == "There is nothing to undo."
        await cook.press(*"mozz", "enter")
        assert cook.recipe[0] == "Pepperoni Pizza"
        assert "▀▀▀▀" in cook.screen
        await cook.say(OMELETTE)
        assert not cook.app.chat_screen.photo.jpeg


async def test_a_long_cookbook_is_fetched_as_it_scrolls(start, home):
    soups = (Recipe.from_lines(f"Soup {n}", [f"{n} g lentils"], ["Boil the lentils."]) for n in range(1, 131))
    home._kitchen.cookbook.stores[0].add(map(NewRecipe, soups))
    async with start() as cook:
        await cook.press("f7")
        assert len(cook.app.screen.items) == 100
        await cook.press(*["shift+down"] * 9)
        assert [each.title for each in cook.app.screen.items] == [
            each.title for each in home.cookbook.page(limit=200).entries
        ]


async def test_an_edit_in_place_is_never_lost_unasked(start, home):
    async with start() as cook:
        await cook.press("f7")
        await cook.press("ctrl+e")
        sheet = cook.app.screen.sheet
        sheet.text = "# Lentil Soup"
        await cook.press("ctrl+s", "f6", "ctrl+q")
        assert cook.app.screen.sheet.text == "# Lentil Soup"
        assert len(cook.notices) == 2
        sheet.text = SOUP.to_text().replace("200 g", "250 g")
        await cook.press("ctrl+s")
        assert "250 g red lentils" in cook.screen
        assert "250 g" in home.cookbook.get("Lentil Soup").recipe.to_text()
        await cook.press("ctrl+z")
        assert home.cookbook.get("Lentil Soup").recipe == SOUP


async def test_an_edit_in_the_cooks_editor(start, home, monkeypatch, tmp_path):
    script = tmp_path / "editor.py"
    script.write_text(
        "import pathlib, sys\nfile = pathlib.Path(sys.argv[1])\n"
        "file.write_bytes(file.read_bytes().replace(b'200 g', b'300 g'))"
    )
    async with start() as cook:
        cook.app.suspend = nullcontext  # There is no terminal to hand over.
        await cook.press("f7")
        monkeypatch.setenv("EDITOR", str(tmp_path / "missing"))
        await cook.press("ctrl+o")
        assert cook.notices[0].startswith("Cannot start the editor")
        monkeypatch.setenv("EDITOR", f'"{sys.executable}" "{script}"')
        await cook.press("ctrl+o")
        assert "300 g red lentils" in cook.screen


async def test_conversations_are_resumed_and_deleted_and_their_history_lasts(start, home):
    (chat := home.conversation()).open(PIZZA)
    chat.send("/scale x3")
    async with start(SOUP) as cook:
        await cook.press("up")
        assert cook.prompt.text == "/scale x3"
        await cook.press("f8")
        await cook.press(*"pizza")
        assert "› /scale x3" in cook.screen
        await cook.press("enter")
        assert "• 375 g mozzarella" in cook.recipe
        await cook.press("f8")
        await cook.press("ctrl+d")
        assert chat.id in home.conversations()
        await cook.press("ctrl+d")
        assert chat.id not in home.conversations()
        assert cook.app.recipe.page.recipe is None


async def test_another_candidate_is_one_key_away(start, home):
    offer_candidates(home)
    async with start(resume=True) as cook:
        assert "F3 Candidates" in cook.screen
        await cook.press("f3")
        await cook.press("down")
        assert "agreement 0.18" in cook.screen
        assert "• 50 g pepperoni" in cook.screen
        await cook.press("enter")
        assert cook.recipe[0] == "Pepperoni Pizza"


async def test_pictures_say_what_they_are_even_without_colour(start, home, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    keep_pictures(home)
    async with start(SOUP) as cook:
        await cook.press("f5")
        for label, has_picture in (("Generated", True), ("Video frame at 1:23", True), ("at 3:20", False)):
            assert label in cook.screen
            assert any(shade * 6 in cook.screen for shade in "▓▒░") == has_picture
            await cook.press("right")


async def test_new_pictures_open_unless_the_cook_is_typing(start, home, monkeypatch):
    def draw(chat, text):
        keep_pictures(home)
        yield from (Pictured(SOUP, tuple(home.pictures(SOUP))), Reply("Drawn."))

    monkeypatch.setattr("assistant.conversation.Conversation.stream", draw)
    async with start(SOUP) as cook:
        cook.prompt.text = "and then"
        cook.app.post_message(Prompt.Sent("/images"))
        await cook.until(Finished)
        await cook.settle()
        assert "Generated" not in cook.screen
        await cook.press("enter")
        assert "Generated" in cook.screen


async def test_suggestions_the_palette_and_a_theme_that_is_remembered(start, home):
    async with start(SOUP) as cook:
        await cook.press("tab", "tab")
        assert cook.prompt.text == "double it"
        await cook.press("ctrl+c", "ctrl+p")
        await cook.press(*"convert its")
        await cook.wait_for(lambda: "Convert its units" in cook.screen and "Cookbook:" not in cook.screen)
        await cook.app.workers.wait_for_complete()
        await cook.press("enter")
        assert cook.prompt.text == "/convert "
        cook.app.theme = "sous-light"
        await cook.settle()
    async with start() as cook:
        assert cook.app.theme == "sous-light"


async def test_text_stays_text_on_every_screen(start, home, clock):
    trap = "[b]a[/] [@click=app.quit]b[/x]"
    recipe = replace(
        Recipe.from_lines("x", [f"1 {trap}"], [f"Fry {trap} for 2 minutes."]), title=f"{trap}\x1b[2J"
    )
    home._kitchen.cookbook.stores[0].add([NewRecipe(recipe)])
    home.shopping.add(recipe)
    (chat := home.conversation()).open(recipe)
    chat.start_timer(60, "[/x]\x1b[2J")
    async with start(resume=True, size=(120, 30)) as cook:
        for key in ("f5", "f6", "f8", "f7", "ctrl+d"):
            await cook.press(key)
            assert trap in cook.screen
            assert "[/x] " in cook.screen.replace(trap, "")
            assert "\x1b" not in cook.screen
            styles = [segment.style for strip in cook.strips for segment in strip if segment.style]
            assert not [style for style in styles if "@click" in style.meta]


async def test_screens_may_be_left_before_they_are_drawn(start, clock):
    async with start(SOUP) as cook:
        await cook.press("f5")
        await cook.press("t", "f6", "f7", "f8", "f5", "f4", "f3", "f1", "f6", "escape")
        assert "fry onion 5:00" in cook.screen
        assert cook.app.screen is cook.app.chat_screen


def test_the_words_that_changed_are_marked():
    after = Recipe.from_text(SOUP.to_text().replace("200 g", "250 g").replace("20 minutes", "25 minutes"))
    marked = {line.text: line.marks for line in recipe_lines(after, [], SOUP) if line.marks}
    assert marked == {
        "250 g red lentils": (Span(0, 3, "bold underline"),),
        "Add the lentils and water, and simmer for 25 minutes.": (Span(42, 44, "bold underline"),),
    }

import pytest
from hypothesis import given
from hypothesis import strategies as st

from graphs.attachments import split_message
from graphs.follow_ups import chosen


@pytest.mark.parametrize(
    "typed",
    [
        "{path}",
        "'{path}'",
        '"{path}"',
        "{escaped}",
        "{uri}",
        "~/my lunch.png",
        "./my lunch.png",
        "my lunch.png",
        "{path},",
    ],
)
def test_a_path_is_found_however_the_terminal_pastes_it(pizza_photo, monkeypatch, typed):
    monkeypatch.setenv("HOME", str(pizza_photo.parent))
    monkeypatch.chdir(pizza_photo.parent)
    path = typed.format(
        path=pizza_photo, escaped=str(pizza_photo).replace(" ", "\\ "), uri=pizza_photo.as_uri()
    )
    words, (attachment,) = split_message(f"it's lamb {path} isn't it?")
    assert words == "it's lamb isn't it?"
    assert attachment.kind == "photo"
    assert pizza_photo.samefile(str(attachment.source).replace("~", str(pizza_photo.parent)))


@pytest.mark.parametrize(
    ("message", "kinds"),
    [
        ("use 1/2 cup and/or 3/4 tsp", []),
        ("/undo", []),
        ('"until done" tells me nothing', []),
        ("bake at 180.cook for 20 minutes", []),
        ("stir it.cook on low", []),
        ("load soup.md", ["file"]),
        ("export to ~/nowhere/pie.html", ["file"]),
        ("/nowhere/IMG 12.HEIC what is it", ["photo"]),
        ("clip.mp4 and https://example.com/pie", ["video", "url"]),
    ],
)
def test_only_paths_are_attachments(message, kinds):
    assert [each.kind for each in split_message(message)[1]] == kinds


@pytest.mark.parametrize(
    ("words", "path"),
    [
        ("/save to", "/nowhere/my pie.html"),
        ("/save to", "pie.md"),
        ("export to", "big.cook"),
        ("not ~/nowhere but", "~/nowhere/pie.html"),
    ],
)
def test_a_destination_takes_none_of_the_words_before_it(words, path):
    left, (attachment,) = split_message(f"{words} {path}")
    assert (left, attachment.source) == (words, path)


@pytest.mark.parametrize("typed", ["{},", "<{}>", "'{}'", "({})"])
def test_a_link_ends_before_the_punctuation(typed):
    (attachment,) = split_message(f"import {typed.format('https://example.com/pie')} then halve it")[1]
    assert attachment.source == "https://example.com/pie"


@given(st.text(st.sampled_from("ab ~/.\\'\"\0:jpg"), max_size=200))
def test_no_text_breaks_the_search_for_paths(message):
    words, attachments = split_message(message)
    assert len(words) <= len(message)
    assert all(each.kind for each in attachments)


@pytest.mark.parametrize(
    ("message", "place"),
    [
        ("2", 1),
        ("the second one", 1),
        ("let's do the last one", 2),
        ("number one", 0),
        ("3rd please", 2),
        ("it's beef stew", 0),
        ("the lamb one", 2),
        ("9", None),
        ("0", None),
        ("make it for 2", None),
        ("lamb", None),
        ("x2", None),
        ("make it vegan", None),
    ],
)
def test_a_choice_is_a_number_a_place_or_a_title(message, place):
    assert chosen(message, ["Beef Stew", "Goulash", "Lamb Tagine"]) == place

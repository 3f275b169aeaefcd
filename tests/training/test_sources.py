import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from tools.base.errors import BadInput
from tools.generate.training.recipe1m import array_items
from tools.generate.training.sources import read_source
from tools.models.photos import open_photo


def entry(id, title, partition="train"):
    lines = {"ingredients": [{"text": "2 eggs"}, {"text": "½ tsp salt"}], "instructions": [{"text": "Fry."}]}
    return {"id": id, "title": title, "partition": partition, "url": "", **lines}


def lay_out(folder, entries, photos, root=""):
    """`photos` has each recipe's file names; those that start with "gone" are not on the disk."""
    (folder / "layer1.json").write_text(json.dumps(entries, indent=1, ensure_ascii=False), "utf-8")
    pictured = [{"id": id, "images": [{"id": name} for name in names]} for id, names in photos.items()]
    (folder / "layer2.json").write_text(json.dumps(pictured), "utf-8")
    for each in entries:
        for name in photos.get(each["id"], ()):
            if not name.startswith("gone"):
                path = folder.joinpath(root, each["partition"], *name[:4], name)
                path.parent.mkdir(parents=True, exist_ok=True)
                Image.new("RGB", (12, 8), "red").save(path)


@pytest.mark.parametrize("root", ["", "images"])
def test_recipe1m_gives_the_partitions_recipes_with_photos(tmp_path, root):
    entries = [
        entry("a", "Œufs"),
        entry("b", "No Photo"),
        entry("c", "Test", "test"),
        entry("d", "Lost"),
        entry("e", 7),
    ]
    photos = {"a": ["gone1.jpg", "3e23a.jpg"], "c": ["77b0c.jpg"], "d": ["gone2.jpg"]}
    lay_out(tmp_path, entries, photos, root)
    problems = []
    (found,) = read_source(tmp_path, "train", problems)
    assert (found.recipe.title, list(map(str, found.recipe.ingredients))) == (
        "Œufs",
        ["2 eggs", "½ tsp salt"],
    )
    assert open_photo(found.photo).size == (12, 8)
    lost, untitled = map(str, problems)
    assert "entry 4" in lost and "gone2.jpg" in lost and "entry 5: title" in untitled
    assert [each.recipe.title for each in read_source(tmp_path / "layer1.json", "test", [])] == ["Test"]


def test_a_source_without_photos_or_a_layer_is_refused(tmp_path):
    lay_out(tmp_path, [entry("a", "Eggs")], {"a": ["gone1.jpg"]})
    with pytest.raises(BadInput, match=r"No recipe in the train partition .* has a photo.*gone1"):
        list(read_source(tmp_path, "train", []))
    (tmp_path / "layer2.json").unlink()
    with pytest.raises(BadInput, match=r"Cannot read .*layer2\.json"):
        list(read_source(tmp_path, "train", []))


@given(
    st.lists(st.dictionaries(st.text(max_size=2), st.text(max_size=2), max_size=1)),
    st.sampled_from([None, 0, 3]),
)
def test_an_array_read_in_pieces_is_the_array(tmp_path_factory, items, indent):
    path = tmp_path_factory.getbasetemp() / "array.json"
    path.write_text(" " * 200 + json.dumps(items, indent=indent) + "\r\n", "utf-8-sig")
    assert list(array_items(path, longest=80)) == items


@pytest.mark.parametrize(
    "text", ["", "{}", "[{}", "[{},", '[{},{"a', "[{} {}]", "[{},]", "[{}][{}]", f'["{"x" * 99}"]']
)
def test_a_broken_array_is_refused(tmp_path, text):
    (path := tmp_path / "layer1.json").write_text(text, "utf-8")
    with pytest.raises(BadInput, match=r"one JSON array|not valid JSON after entry"):
        list(array_items(path, longest=20))

from tools.base.spelling import closest, corrections


def test_a_wrong_letter_is_put_right_only_on_request():
    careful, bold = (corrections(["double"], [], any_letter=each) for each in (False, True))
    assert [careful.get(slip) for slip in ("doulbe", "doubble", "doble", "dousle")] == [*["double"] * 3, None]
    assert bold["dousle"] == "double"


def test_a_real_word_is_no_slip():
    assert "allergen" not in corrections(["allerges"], ["allergen"], any_letter=True)


def test_the_closest_word_shares_its_first_letter():
    assert closest("mlik", ["silk", "milk", "mint"], 0.9) == ["milk"]
    assert closest("chiken", ["thicken", "chicken"], 0.8) == ["chicken"]
    assert closest("nutter", ["butter"], 0.8) == []

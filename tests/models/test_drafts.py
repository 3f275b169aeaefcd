from tools.models.vlm.drafts import Drafter


def test_a_draft_follows_the_longest_match_and_is_no_longer_than_it():
    drafter = Drafter([9, 2, 3, 7, 7, 7, 1, 2, 3, 4, 5, 6, 8, 0, 1, 2, 3])
    assert drafter.draft(32) == [4, 5, 6]
    assert drafter.draft(0) == []
    drafter.extend([4, 5])
    assert drafter.draft(32) == [6, 8, 0, 1, 2]
    assert drafter.draft(2) == [6, 8]


def test_new_text_has_no_draft():
    assert Drafter([1, 2, 3, 2]).draft(32) == Drafter([]).draft(32) == []

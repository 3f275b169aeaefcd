import pytest

from tools.base.disk import replacing


@pytest.mark.parametrize("is_only_writer", [False, True])
def test_a_file_is_replaced_whole_or_not_at_all(tmp_path, is_only_writer):
    path = tmp_path / "notes"
    with replacing(path, is_only_writer=is_only_writer) as unfinished:
        unfinished.write_text("whole")
        assert not path.exists()
    with pytest.raises(OSError, match="full"), replacing(path, is_only_writer=is_only_writer) as unfinished:
        unfinished.write_text("ha")
        raise OSError("full")
    assert [(each, each.read_text()) for each in tmp_path.iterdir()] == [(path, "whole")]

import pytest

from tools.base.database import Database
from tools.base.errors import StoreError

FIRST = ["CREATE TABLE notes (text TEXT)"]


def test_only_the_migrations_that_a_file_lacks_are_run(tmp_path):
    old = Database(tmp_path / "a.db", [FIRST])
    old.rows("INSERT INTO notes VALUES ('kept')")
    old.close()
    new = Database(tmp_path / "a.db", [FIRST, ["ALTER TABLE notes ADD stars DEFAULT 3"]])
    assert new.rows("SELECT * FROM notes") == [("kept", 3)]


def test_a_migration_that_fails_leaves_the_file_as_it_was(tmp_path):
    Database(tmp_path / "a.db", [FIRST]).rows("INSERT INTO notes VALUES ('kept')")
    with pytest.raises(StoreError):
        Database(tmp_path / "a.db", [FIRST, ["DELETE FROM notes", "nonsense"]]).rows("SELECT 1")
    assert Database(tmp_path / "a.db", [FIRST]).rows("SELECT * FROM notes") == [("kept",)]


def test_an_inner_transaction_is_undone_with_the_outer(tmp_path):
    database = Database(tmp_path / "a.db", [FIRST])
    with pytest.raises(KeyError), database.transaction():
        with database.transaction():
            database.rows("INSERT INTO notes VALUES ('lost')")
        raise KeyError
    assert database.rows("SELECT * FROM notes") == []


def test_a_home_that_is_a_file_is_named(tmp_path):
    (tmp_path / "home").touch()
    with pytest.raises(StoreError, match=r"Cannot use .*a\.db"):
        Database(tmp_path / "home" / "a.db", [FIRST]).rows("SELECT 1")

"""The tables of a home's SQLite file. Once a migration is released it is never edited: add another."""

from pathlib import Path

from tools.base.database import Database

VECTORS_TABLE = """CREATE TABLE vectors (
    encoder TEXT NOT NULL, digest TEXT NOT NULL, vector BLOB NOT NULL, PRIMARY KEY (encoder, digest))"""

MIGRATIONS = [
    [
        # `origin` names the file and the recipe in it. A changed file adds a row and retires the old one.
        """CREATE TABLE recipes (
            id INTEGER PRIMARY KEY AUTOINCREMENT, digest TEXT NOT NULL, origin TEXT NOT NULL, body TEXT NOT NULL,
            photo TEXT, current INTEGER NOT NULL DEFAULT 1)""",
        "CREATE INDEX recipes_by_digest ON recipes (digest) WHERE current",
        "CREATE INDEX recipes_by_origin ON recipes (origin) WHERE current",
        "CREATE TABLE photos (digest TEXT PRIMARY KEY, jpeg BLOB NOT NULL)",
        """CREATE VIRTUAL TABLE keywords USING fts5 (
            names, tags, foods, tokenize = 'unicode61 remove_diacritics 2')""",
        "CREATE VIRTUAL TABLE vocabulary USING fts5vocab (keywords, 'row')",
        VECTORS_TABLE,
        "CREATE TABLE conversations (id TEXT PRIMARY KEY, state TEXT NOT NULL, updated REAL NOT NULL)",
        """CREATE TABLE messages (
            id INTEGER PRIMARY KEY, conversation TEXT NOT NULL, role TEXT NOT NULL, text TEXT NOT NULL)""",
        "CREATE INDEX messages_by_conversation ON messages (conversation, id)",
        "CREATE TABLE versions (id INTEGER PRIMARY KEY, parent INTEGER, body TEXT NOT NULL)",
        """CREATE TABLE restrictions (
            what TEXT NOT NULL, reason TEXT NOT NULL, person TEXT NOT NULL, PRIMARY KEY (what, person))""",
        "CREATE TABLE facts (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
        "INSERT INTO facts VALUES ('store', lower(hex(randomblob(8))))",
    ],
    [
        # What makes a search cost the same in a large cookbook. All of it derives from the tables above.
        "ALTER TABLE recipes ADD COLUMN summary TEXT",
        "CREATE INDEX retired_recipes ON recipes (id) WHERE NOT current",
        "CREATE TABLE words (word TEXT PRIMARY KEY) WITHOUT ROWID",
        "INSERT INTO words SELECT term FROM vocabulary",
        "CREATE TABLE common_words (word TEXT PRIMARY KEY, through INTEGER NOT NULL, scores BLOB NOT NULL)",
        # `stamp` stands for a file's path, size and time, so that an unchanged photo is not decoded again.
        "CREATE TABLE photo_files (stamp TEXT PRIMARY KEY, photo TEXT NOT NULL)",
    ],
    [
        "CREATE TABLE step_pictures (key TEXT PRIMARY KEY, jpeg BLOB NOT NULL, seconds REAL)",
        # Apart from a conversation's state, so that a timer can be changed while a turn is under way.
        """CREATE TABLE places (
            conversation TEXT NOT NULL, version INTEGER NOT NULL, step INTEGER NOT NULL,
            PRIMARY KEY (conversation, version))""",
        "CREATE TABLE timers (conversation TEXT PRIMARY KEY, body TEXT NOT NULL)",
        "CREATE TABLE shopping (id INTEGER PRIMARY KEY CHECK (id = 1), body TEXT NOT NULL)",
    ],
]


def open_store(folder: Path) -> Database:
    return Database(folder / "sous.db", MIGRATIONS)

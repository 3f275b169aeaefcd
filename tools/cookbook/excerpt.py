"""The part of a home that making a recipe needs, for another machine."""

from contextlib import closing
from pathlib import Path

from tools.base.database import Database
from tools.cookbook.schema import open_store

# Only what is named here leaves, so no conversation or shopping list does, nor any table added later.
_COPIED = {
    "recipes": "SELECT * FROM home.recipes",
    "keywords (rowid, names, tags, foods)": "SELECT rowid, names, tags, foods FROM home.keywords",
    "words": "SELECT * FROM home.words",
    "common_words": "SELECT * FROM home.common_words",
    "vectors": "SELECT * FROM home.vectors",
    "restrictions": "SELECT * FROM home.restrictions ORDER BY rowid",
    "facts": "SELECT * FROM home.facts WHERE name != 'last search'",
    # A photo's vector serves in its place.
    "photos": """SELECT digest, iif(digest IN (SELECT digest FROM home.vectors), x'', jpeg) FROM home.photos
        WHERE digest IN (SELECT photo FROM home.recipes)""",
}


def write_excerpt(store: Database, folder: Path) -> list[Path]:
    """Gives its files. It keeps the store's identity, so it shares the store's collections on a Chroma server."""
    with closing(open_store(folder)) as excerpt:
        excerpt.rows("ATTACH ? AS home", str(store.path))
        excerpt.rows("BEGIN")  # Unlike `transaction`, this does not hold up those who write to the home.
        for table, rows in _COPIED.items():
            excerpt.rows(f"INSERT OR REPLACE INTO main.{table} {rows}")
        excerpt.rows("COMMIT")
    return [excerpt.path, *store.path.parent.glob("heads-*.safetensors")]

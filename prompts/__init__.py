"""Prompt templates, kept as package data."""

from functools import cache
from importlib.resources import files
from string import Template


@cache
def _template(name: str) -> Template:
    return Template((files(__name__) / f"{name}.txt").read_text("utf-8").strip())


def render(name: str, /, **values: object) -> str:
    return _template(name).substitute(values)

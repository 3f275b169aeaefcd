"""`sous train` and `sous eval`."""

import typer

app = typer.Typer()

"""`sous video`."""

import typer

app = typer.Typer()

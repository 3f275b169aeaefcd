"""`sous images`."""

import typer

app = typer.Typer()

"""`sous code`."""

import typer

app = typer.Typer()

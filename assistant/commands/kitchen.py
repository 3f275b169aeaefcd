"""`sous cook` and `sous shopping`."""

import typer

app = typer.Typer()

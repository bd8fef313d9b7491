"""`train`, which holds a command for each model."""

from typer import Typer

app = Typer(help="Train models on the loaded wiki.\n\nExample: wikihop train")

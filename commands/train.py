"""`train`, which holds a command for each model."""

from typer import Context, Typer

from commands import output, train_distance, train_hypertext
from commands.options import Json

app = Typer()


@app.callback(invoke_without_command=True)
def train(context: Context, json: Json = False) -> None:
    """Train models on the loaded wiki: with no command, `distance` and `hypertext`.

    Example: wikihop train
    """
    if context.invoked_subcommand:
        context.default_map = {context.invoked_subcommand: {"json": json}}
        return
    train_distance.distance(json=json)
    if not json:
        output.line()
    train_hypertext.hypertext(json=json)

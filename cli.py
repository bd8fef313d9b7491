"""wikihop's command line: it registers the commands, and turns errors into exit codes."""

import errno
import signal
import sys
from typing import Annotated

from typer import Option, Typer

from commands import (
    challenge,
    check,
    db,
    demo,
    evaluate_search,
    evaluate_suggestions,
    explore,
    info,
    load,
    page,
    reproduce,
    serve,
    solve,
    suggest,
    train,
    train_clusters,
    train_distance,
    train_hypertext,
)
from core import progress
from core.errors import NotReady, WikihopError
from core.terminal import say

app = Typer(no_args_is_help=True, rich_markup_mode=None, pretty_exceptions_enable=False)
evaluate = Typer(help="Score on held-out games or pages.\n\nExample: wikihop evaluate search", no_args_is_help=True)

app.command()(demo.demo)
app.command()(load.load)
app.command()(info.info)
app.command()(page.page)
app.command()(solve.solve)
app.command()(challenge.challenge)
app.command()(check.check)
app.command()(explore.explore)
app.command()(suggest.suggest)
app.command()(serve.serve)
train.app.command()(train_distance.distance)
train.app.command()(train_hypertext.hypertext)
train.app.command()(train_clusters.clusters)
evaluate.command()(evaluate_search.search)
evaluate.command()(evaluate_suggestions.suggestions)
app.add_typer(train.app, name="train")
app.add_typer(evaluate, name="evaluate")
app.add_typer(reproduce.app, name="reproduce")
app.add_typer(db.app, name="db")


@app.callback()
def wikihop(debug: Annotated[bool, Option("--debug", help="Show a traceback on failure.")] = False) -> None:
    """Put a wiki into Neo4j, find routes through it, and find the links that it is missing.

    Example: wikihop demo
    """


def main() -> None:
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(143))  # unwind, so that child processes and drafts go too
    arguments = [argument for argument in sys.argv[1:] if argument != "--debug"]
    try:
        with progress.shown():
            app(arguments, prog_name="wikihop")
    except Exception as error:
        if "--debug" in sys.argv:
            raise
        failure = _explain(error)
        say(f"Error: {' '.join(str(failure).splitlines())}")
        sys.exit(failure.exit_code)


def _explain(error: Exception) -> WikihopError:
    if isinstance(error, WikihopError):
        return error
    if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT):
        return NotReady("The disk is full. Free some space and run the same command again.")
    return NotReady(f"{type(error).__name__}: {error} (--debug shows where)")


if __name__ == "__main__":
    main()

"""Errors that a user can act on. Each is shown as one line and sets the exit code."""


class WikihopError(Exception):
    exit_code = 3


class BadInput(WikihopError):
    """An option, file or title is wrong. The message names it and the cause."""

    exit_code = 2


class NotReady(WikihopError):
    """The database, a wiki or a model is missing. The message gives the command that mends it."""

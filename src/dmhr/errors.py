"""Errors that are the user's to fix, shown without a traceback."""


class InputError(Exception):
    """A file or a setting cannot be used. The message names it and the cause."""


class Unavailable(Exception):
    """This corpus cannot give a model. The run goes on, and reports the reason."""

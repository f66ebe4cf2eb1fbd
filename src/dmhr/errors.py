"""Errors that are the user's to fix, shown without a traceback."""


class InputError(Exception):
    """A file or a setting cannot be used. The message names it and the cause."""


class Unavailable(Exception):
    """This corpus cannot give a model. The run goes on, and reports the reason."""


class NotCorpus(InputError):
    """A file that holds no corpus text. In a folder or an archive it is skipped and listed."""


class WrongEncoding(InputError):
    """A file that is not text in the encoding that it was read with."""

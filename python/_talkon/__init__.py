"""The compiled core. It is apart from `talkon` so that the command starts without NumPy."""


class Error(RuntimeError):
    """Something was not done. The command line would exit with status 1."""

    __module__ = "talkon"


class InputError(Error, ValueError):
    """Bad input. The command line would print the same words, and exit with status 2."""

    __module__ = "talkon"


class InternalError(Error):
    """A fault in Talkon itself. Reset or discard the object that raised it."""

    __module__ = "talkon"

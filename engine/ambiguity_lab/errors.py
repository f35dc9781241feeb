"""The one family of errors that the package raises."""


class AmbiguityLabError(Exception):
    """Base of every error raised on purpose."""


class InputError(AmbiguityLabError, ValueError):
    """The caller passed something that cannot be used. The message says what, and how to fix it."""


class DataError(AmbiguityLabError):
    """A file under `data/` is malformed. The message names the file."""

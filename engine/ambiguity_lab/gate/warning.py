"""Report a failure that the gate outlives."""

from ..errors import AmbiguityLabError


def warn(what: str, error: BaseException | None = None) -> None:
    """Log to `ambiguity_lab`. Another's error may quote a user, so only its class is named."""
    from logging import getLogger  # On demand: the page and the hook start faster without it.

    cause = str(error) if isinstance(error, AmbiguityLabError) else type(error).__name__
    getLogger("ambiguity_lab").warning("%s%s", what, f": {cause}" if error else "")

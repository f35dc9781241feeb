"""Should an AI agent act, or ask first? A deterministic rule engine that shows its reasons."""

from .errors import AmbiguityLabError, InputError
from .reading.rules import Rules
from .resolution.analysis import Analysis
from .resolution.analyze import analyze
from .resolution.learning import learn

__all__ = ["AmbiguityLabError", "Analysis", "InputError", "Rules", "analyze", "learn"]

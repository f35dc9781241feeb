"""Put a gate in front of an OpenAI client."""

from .adapter import wrap_openai

__all__ = ["wrap_openai"]

"""A LangChain model that says what it is told to."""

from collections.abc import Sequence
from typing import Any, Self

from langchain_core.language_models import GenericFakeChatModel


class ScriptedChat(GenericFakeChatModel):
    def bind_tools(self, tools: Sequence[Any], **options: Any) -> Self:
        return self

"""Every provider's messages, tool calls and tools, in one plain form."""

from .calls import Call, Tool, read_call, read_tools
from .turns import Message, Turn, as_message, read_conversation, read_message, read_turns

__all__ = [
    "Call",
    "Message",
    "Tool",
    "Turn",
    "as_message",
    "read_call",
    "read_conversation",
    "read_message",
    "read_tools",
    "read_turns",
]

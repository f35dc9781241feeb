"""The model of a conversation: the things mentioned, what is open, and what sort of reply came."""

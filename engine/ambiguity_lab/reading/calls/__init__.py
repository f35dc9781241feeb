"""Check a proposed tool call against the conversation. `check.read_proposed` is the way in."""

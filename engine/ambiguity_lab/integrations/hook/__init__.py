"""The gate as a coding agent's hook. `events.answer` is the way in."""

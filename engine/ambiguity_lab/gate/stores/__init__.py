"""Where a gate keeps its sessions, preferences and record."""

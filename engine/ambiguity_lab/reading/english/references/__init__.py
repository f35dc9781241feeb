"""English words that point at something, and whether that thing is at hand."""

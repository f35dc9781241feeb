"""The `ambiguity-lab` command."""

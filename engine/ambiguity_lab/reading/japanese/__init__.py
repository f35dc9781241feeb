"""The standard rules for Japanese."""

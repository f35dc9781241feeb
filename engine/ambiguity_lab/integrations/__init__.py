"""Thin shells that put a gate where agents run."""

"""Cut English into tokens, clauses and noun phrases."""

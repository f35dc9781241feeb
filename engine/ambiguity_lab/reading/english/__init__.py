"""The standard rules for English, over tokens and clauses."""

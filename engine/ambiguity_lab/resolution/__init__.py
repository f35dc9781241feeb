"""Stage two: turn findings into a score, a state, risks and a task specification."""

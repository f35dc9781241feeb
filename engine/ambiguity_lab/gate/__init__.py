"""Stage three: a policy, a session and a mode turn an analysis into a decision."""

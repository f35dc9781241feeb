"""The `standard` rules: English and Japanese instructions, read with their conversation."""

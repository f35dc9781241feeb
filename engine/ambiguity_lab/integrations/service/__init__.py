"""The gate over HTTP. It needs the `server` extra."""

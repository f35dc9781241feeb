"""Build the static page and the TypeScript SDK, and serve them."""

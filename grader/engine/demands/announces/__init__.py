"""The `announces` demand: the message that ends a game."""

"""A stand-in for the `turtle` module, which needs no display and records the lines drawn."""

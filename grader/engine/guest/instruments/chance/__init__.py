"""The stand-in for `random`, and the rigs that decide what its draws give."""

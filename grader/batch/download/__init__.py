"""The first stage: who handed in which files."""

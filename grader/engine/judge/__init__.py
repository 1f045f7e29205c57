"""Pure functions from observations to verdicts, one comparison a file."""

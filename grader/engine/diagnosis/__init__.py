"""Explains failures once they are graded: the smallest case, the mistake, and a proved fix."""

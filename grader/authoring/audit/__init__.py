"""Finds wrong programs that a course's checks would pass."""

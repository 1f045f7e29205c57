"""Fairgrade: an autograder for first programming courses in Python."""

"""Finds pairs of students whose code is alike. Evidence for a person: it moves no score."""

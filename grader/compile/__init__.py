"""Specs and a reference solution, compiled into an answer key."""

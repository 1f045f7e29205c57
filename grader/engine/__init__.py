"""Runs and judges a submission against a key. Standard library only."""

"""YAML specs, read into validated models."""

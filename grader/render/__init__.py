"""Reports in formats other than text."""

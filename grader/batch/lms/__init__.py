"""One learning management system a file, each a record in `registry.py`."""

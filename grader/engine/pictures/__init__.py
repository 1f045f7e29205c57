"""Compares drawings and charts, and makes pictures of them. Imported only where they are used."""

"""The desk as web pages: one file for each page, with the actions of its forms."""

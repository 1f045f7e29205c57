"""Tools that help an instructor to write a course."""

"""Writes first drafts: a course folder, an exercise, the students' template."""

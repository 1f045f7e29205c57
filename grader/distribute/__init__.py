"""Hands a course out: the students' kit, its handout, and the Gradescope autograder."""

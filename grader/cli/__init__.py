"""The grader command: parse, call, render."""

"""Week 9: commands

The top of a file (6 points)

`python head.py FILE N` prints the first N lines of the file, and nothing else.
Without exactly two arguments, show how it is used and exit with a status other than
0.

Write the program in this file. To check it, run week9tester.py.
"""

"""Week 9: commands

The largest number (4 points)

Read whole numbers, one to a line, until the input ends. Then show the largest.

Write the program in this file. To check it, run week9tester.py.
"""

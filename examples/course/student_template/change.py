"""A tour of a first course

Making change (5 points)

Ask for prices in cents until the answer is "done", and then for the amount paid.
Show the total and the change.

Write the program in this file. To check it, run labtester.py.
"""

"""Week 15: testing

Write your code where it is marked. Keep the names and parameters as they are.

To check your work, keep week15tester.py in this folder, put this line at the top of
this file, and call test():

    from week15tester import *
"""

# Without vowels (4 points)


def without_vowels(text):
    """Return the text without the letters a, e, i, o and u, small or capital."""
    # Your code goes here.

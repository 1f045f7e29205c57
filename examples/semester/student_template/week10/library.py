"""Week 10: dates and state

Write your code where it is marked. Keep the names and parameters as they are.

To check your work, keep week10tester.py in this folder, put this line at the top of
this file, and call test():

    from week10tester import *
"""

# Days until a date (4 points)


def days_until(month, day):
    """Return how many days it is until this date next comes round, or 0 if it is today."""
    # Your code goes here.


# Counting loans (2 points)


def lend():
    """The global variable loans starts at 0. lend() raises it by 1."""
    # Your code goes here.


# A shelf (4 points)


class Shelf:
    """Shelf(room) starts with an empty list of books. add(title) puts a book at the end
    of it, or raises ValueError if there is no room left.
    """

    def __init__(self, room):
        pass  # Your code goes here.

    def add(self, title):
        pass  # Your code goes here.

"""A tour of a first course

Write your code where it is marked. Keep the names and parameters as they are.

To check your work, keep labtester.py in this folder, put this line at the top of
this file, and call test():

    from labtester import *
"""

# A times table (4 points; do either this or A triangle)


def times_table(n):
    """Print a heading, and then a line for each of 1 to 3 with that number and n times
    it, such as "2 x 7 = 14".
    """
    # Your code goes here.


# A triangle (4 points; do either this or A times table)


def triangle(rows):
    """Print one * on the first row, two on the second, and so on, with no spaces."""
    # Your code goes here.

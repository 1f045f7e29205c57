"""Week 13: turtle drawings

Write your code where it is marked. Keep the names and parameters as they are.

To check your work, keep week13tester.py in this folder, put this line at the top of
this file, and call test():

    from week13tester import *
"""

import turtle

# Stairs (5 points)


def stairs(steps):
    """From the origin, draw this many steps. Each goes 20 up, and then 30 to the right."""
    # Your code goes here.


# A star (5 points)


def star(size):
    """Draw a five-pointed star of five lines, each of this length, anywhere."""
    # Your code goes here.

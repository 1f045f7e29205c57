"""Week 8: chance

Write your code where it is marked. Keep the names and parameters as they are.

To check your work, keep week8tester.py in this folder, put this line at the top of
this file, and call test():

    from week8tester import *
"""

# Games and simulations (12 points)


def play(mine):
    """Pick rock, paper or scissors at random for the computer, and show its move.
    Return "win", "lose" or "tie", as the round ends for the player whose move is
    mine.
    """
    # Your code goes here.


def underside():
    """Roll an eight-sided die, and return the face that lies on the table."""
    # Your code goes here.


def estimate_pi(darts):
    """Throw darts at a square, and estimate pi from the share that lands in its circle."""
    # Your code goes here.

"""Homework 8

Write your code where it is marked. Keep the names and parameters as they are.

To check your work, keep hw8tester.py in this folder, put this line at the top of
this file, and call test():

    from hw8tester import *
"""

# Racquetball (32 points; do either this or Tennis)
# A serves first. The server wins a rally with their own probability, and then scores a
# point. A server who loses a rally loses only the serve. Write this in rball.py, or in
# assign8.py in place of tennis.


def gameOver(a, b):
    """Return True if a player has 15 points, and False if not."""
    # Your code goes here.


def simOneGame(probA, probB):
    """Play one game. Return (pointsA, pointsB)."""
    # Your code goes here.


def simNGames(n, probA, probB):
    """Play n games, with A serving first in each. Return (winsA, winsB)."""
    # Your code goes here.


def printIntro():
    """Print an introduction to the program."""
    # Your code goes here.


def getInputs():
    """Ask for the probability that A wins a serve, such as 0.65, then for B's, then for
    the number of games. Return (probA, probB, n).
    """
    # Your code goes here.


def printSummary(winsA, winsB):
    """Show the number of games, and each player's wins and percentage to one decimal
    place, A first: `Wins for A: 268 (53.6%)`.
    """
    # Your code goes here.


def main():
    """Print the introduction, get the inputs, run the simulation and print the summary."""
    # Your code goes here.

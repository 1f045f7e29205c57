"""Homework 8

Write your code where it is marked. Keep the names and parameters as they are.

To check your work, keep hw8tester.py in this folder, put this line at the top of
this file, and call test():

    from hw8tester import *
"""

# Roll a die (6 points)


def roll():
    """Return one roll of a fair six-sided die, as an int from 1 to 6."""
    # Your code goes here.


# Count the faces (6 points)


def dicetest(n):
    """Roll one die n times. Show a line for each face with its count. Return the six
    counts, the count of 1s first.
    """
    # Your code goes here.


# Doubles (6 points)


def doubles():
    """Throw two dice until they match. Show both dice of each throw. Return the number
    of throws, the last one included.
    """
    # Your code goes here.


# Three of a kind (6 points)


def threekind():
    """Throw three dice until all three match. Show all three dice of each throw. Return
    the number of throws, the last one included.
    """
    # Your code goes here.


# Hailstone steps (6 points)


def countSteps(n):
    """In a hailstone sequence, an even number is halved and an odd one becomes 3n + 1.
    Return the number of steps that it takes to get from n to 1. countSteps(6) is 8.
    """
    # Your code goes here.


# The longest sequence (6 points)


def search(limit):
    """Of the starts from 1 to limit, inclusive, return the one that takes the most
    steps to reach 1. On a tie, return the smallest. search(20) is 18.
    """
    # Your code goes here.


# Tennis (32 points; do either this or Racquetball)
# Player A wins each point with probability probA, whoever serves, and probB is 1 -
# probA.


def gameOver(a, b):
    """Return True if a player has at least 4 points and leads by 2, and False if not."""
    # Your code goes here.


def setOver(a, b):
    """Return True if a player has 7 games, or has 6 and leads by 2, and False if not.
    At 6-6, one ordinary game decides the set.
    """
    # Your code goes here.


def matchOver(a, b):
    """Return True if a player has 3 sets, and False if not."""
    # Your code goes here.


def simOneGame(probA, probB):
    """Play one game. Return (pointsA, pointsB)."""
    # Your code goes here.


def simOneSet(probA, probB):
    """Play one set, with a new game each time round. Return (gamesA, gamesB)."""
    # Your code goes here.


def simOneMatch(probA, probB):
    """Play one match. Return (setsA, setsB)."""
    # Your code goes here.


def simNMatches(n, probA, probB):
    """Play n matches. Return (winsA, winsB)."""
    # Your code goes here.


def printIntro():
    """Print an introduction to the program."""
    # Your code goes here.


def getInputs():
    """Ask for A's chance of winning a point, as a percentage such as 55 or 62.5, and
    then for the number of matches. Return (probA, probB, n).
    """
    # Your code goes here.


def printSummary(winsA, winsB, n):
    """Show n, and each player's wins and percentage to one decimal place, A first:
    `Wins for A: 7 (70.0%)`.
    """
    # Your code goes here.


def main():
    """Print the introduction, get the inputs, run the simulation and print the summary."""
    # Your code goes here.


# The Game of Stones (32 points)
# There is a pile of 21 stones. Alice moves first, and then she and Bob take turns, each
# taking 1, 2 or 3 stones. Whoever takes the last stone loses.


def isGameOver(stones):
    """Return True if no stones are left, and False if some are."""
    # Your code goes here.


def nextPlayer(player):
    """Given "Alice", return "Bob". Given "Bob", return "Alice"."""
    # Your code goes here.


def getMove(player, stones):
    """Show the player's name, and ask until the answer is a whole number from 1 to 3
    that is no more than stones. Ask again after anything else, words and empty lines
    included. Return the move as an int.
    """
    # Your code goes here.


def playStones():
    """Play one game. Before each move, show the stones left and whose turn it is. At
    the end, announce the result by name, and return the winner's name.
    """
    # Your code goes here.


# One turn of Pig (5 points; extra credit)


def pigturn():
    """Roll a die. On a 1, show the 1 and return 0 at once, without asking. Otherwise
    show the roll and the turn's total, and ask: h holds and returns the total, r
    rolls again.
    """
    # Your code goes here.


# Solitaire Pig (5 points; extra credit)


def pig():
    """Try to reach 100 points in at most 10 turns. Call pigturn() for each turn. After
    each turn but the last, show the score and the turns left. End with a message
    that tells a win from a loss. Reaching 100 on the tenth turn is a win.
    """
    # Your code goes here.


# The chance of a full house (5 points; extra credit)


def fullhouse():
    """At least 10,000 times, deal five cards from a fresh, shuffled deck of 52 ranks
    (numbers, and names such as "Jack"). Print the share of full houses, three of one
    rank and two of another, as a percentage with four decimal places.
    """
    # Your code goes here.

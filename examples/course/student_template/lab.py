"""A tour of a first course

Write your code where it is marked. Keep the names and parameters as they are.

To check your work, keep labtester.py in this folder, put this line at the top of
this file, and call test():

    from labtester import *
"""

from cards import value

# Numbers (10 points)
# Four small functions. None of them prints or asks for anything.


def is_leap(year):
    """Return True if year is a leap year, and False if not."""
    # Your code goes here.


def root(x):
    """Return the square root of x to within 0.001, by Newton's method."""
    # Your code goes here.


def mean(numbers):
    """Return the mean of a list. Raise ValueError if it is empty."""
    # Your code goes here.


def factor_pair(n):
    """Return any two whole numbers above 1 whose product is n, which is not prime."""
    # Your code goes here.


# Lists and text (12 points)


def find(items, wanted):
    """Return where wanted is in the sorted list items, or None if it is not there."""
    # Your code goes here.


def smallest(items, k=1):
    """Return the k smallest items, in any order. Do not change the list or sort it."""
    # Your code goes here.


def double_all(items):
    """Double each number in the list itself."""
    # Your code goes here.


def tally(pairs):
    """Given (name, score) pairs, return a dictionary of each name's total."""
    # Your code goes here.


# Recursion (4 points)


def reverse(text):
    """Return text backwards. Use recursion, and no loop."""
    # Your code goes here.


# A bank account (6 points)


class Account:
    """Account(owner) starts with a balance of 0. deposit(amount) and withdraw(amount)
    change the balance; withdrawing too much raises ValueError. str() gives text such
    as "Ada: 12".
    """

    def __init__(self, owner):
        pass  # Your code goes here.

    def deposit(self, amount):
        pass  # Your code goes here.

    def withdraw(self, amount):
        pass  # Your code goes here.

    def __str__(self):
        pass  # Your code goes here.


# Files (9 points)


def add_up(path):
    """Return the sum of a file's numbers, one a line, or None if there is no such file."""
    # Your code goes here.


def number_lines(source, target):
    """Copy the file source to target, with "1: ", "2: " and so on before the lines."""
    # Your code goes here.


def is_colour(word):
    """Return True if word is one of the lines of colours.txt, and False if not."""
    # Your code goes here.


# Using a module (4 points)


def hand_value(hand):
    """Return the total value of a list of cards. Use value(card) from cards.py."""
    # Your code goes here.


def is_bust(hand):
    """Return True if the hand is worth more than 21, and False if not."""
    # Your code goes here.


# Chance (6 points)


def d4():
    """Return one roll of a fair four-sided die."""
    # Your code goes here.


def duel():
    """Roll a four-sided die for Ann and then for Ben, and show both rolls. Roll again
    after a tie. Announce the winner, and return how many rounds it took.
    """
    # Your code goes here.


def streak(chance):
    """Shoot until a miss, scoring each shot with this chance. Return the number scored."""
    # Your code goes here.


# The chance of one pair (3 points; extra credit)


def one_pair():
    """Deal at least 10,000 hands of five from a deck of 52 ranks. Print the share with
    exactly one pair, as a percentage with two decimal places.
    """
    # Your code goes here.

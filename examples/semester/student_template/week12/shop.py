"""Week 12: arrays and tables

Write your code where it is marked. Keep the names and parameters as they are.

To check your work, keep week12tester.py in this folder, put this line at the top of
this file, and call test():

    from week12tester import *
"""

import numpy as np
import pandas as pd

# Shares of a row (4 points)


def shares(table):
    """Return a new array in which each number is divided by the sum of its row."""
    # Your code goes here.


# Takings by day (6 points)


def takings(path):
    """Read a CSV file with the columns day, item, count and price. Return a Series of
    the money taken on each day, indexed by the day's name, with the best day first.
    """
    # Your code goes here.

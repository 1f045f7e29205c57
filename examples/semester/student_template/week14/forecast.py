"""Week 14: a chart

Write your code where it is marked. Keep the names and parameters as they are.

To check your work, keep week14tester.py in this folder, put this line at the top of
this file, and call test():

    from week14tester import *
"""

import matplotlib.pyplot as plt

# The week's highs (10 points)


def temperature_chart(days, highs):
    """Draw the highs as a line over the days. The title is "This week", and the axes
    are labelled "Day" and "Degrees".
    """
    # Your code goes here.

format: 1
title: Homework 8
file: assign8.py
points: 100
seed: 48271
order: [roll, dicetest, doubles, threekind, countSteps, search, tennis, racquetball, stones,
        pigturn, pig, fullhouse]
description: |
  Write six short functions, ONE of two simulations, and the Game of Stones. Pig and poker are
  extra credit.

  Use your own words in everything you print. Where a function "shows" something, it only has to
  be readable in what the function prints or asks. Any fair way of using `random` is right.

  Printing a value is not returning it, and every function must still work when it is called a
  second time. A mistake costs points once, in the function that has it.

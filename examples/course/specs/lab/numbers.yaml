# yaml-language-server: $schema=../../../../grader/authoring/schemas/exercise.json
title: Numbers
description: Four small functions. None of them prints or asks for anything.
points: 10
functions:
  is_leap(year):
    description: Return True if year is a leap year, and False if not.
    points: 4
    checks:
      - is_leap(2024)
      - name: centuries
        points: 2
        cases:
          is_leap(1900): False
          is_leap(2000): True
        hint: A century is a leap year only if 400 divides it.
      - name: every year of a decade
        each: {year: 2001..2010}

  root(x):
    description: Return the square root of x to within 0.001, by Newton's method.
    tolerance: 0.001
    forbids: [sqrt, pow]
    checks:
      - name: close enough
        generate: {x: 0.5..100.0}
      - needs: while

  mean(numbers):
    description: Return the mean of a list. Raise ValueError if it is empty.
    checks:
      - name: some numbers
        generate: {numbers: {list: -50..50, size: 1..6}}
        always:
          lie between the least and the greatest: min(numbers) <= result <= max(numbers)
      - name: an empty list
        call: mean([])
        raises: ValueError

  factor_pair(n):
    description: Return any two whole numbers above 1 whose product is n, which is not prime.
    seconds: 1
    checks:
      - name: any right pair
        generate: {n: {python: "strategies.py:composites"}}
        judge: judges.py:multiplies_to_n

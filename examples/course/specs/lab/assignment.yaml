# yaml-language-server: $schema=../../../../grader/authoring/schemas/assignment.json
format: 1
title: A tour of a first course
description: Short exercises on numbers, lists, classes, files and chance.
file: lab.py
points: 65
seed: 90210
order: [change, numbers, lists, recursion, account, files, deck, games, table, triangle, poker]
provided: [cards.py, colours.txt]
forgive: true
follow_through: true
diagnosis: place
rubric:
  style:
    title: Style
    description: Names say what they hold, and no code is repeated.
    points: 3
  comments: {points: 2}

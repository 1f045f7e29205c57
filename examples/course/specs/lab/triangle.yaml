# yaml-language-server: $schema=../../../../grader/authoring/schemas/exercise.json
title: A triangle
points: 4
choose_one: printing
file: [printing.py, lab.py]
functions:
  triangle(rows):
    description: Print one * on the first row, two on the second, and so on, with no spaces.
    checks:
      - name: exactly these stars
        each: {rows: 0..4}
        shows: exactly

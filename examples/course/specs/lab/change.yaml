# yaml-language-server: $schema=../../../../grader/authoring/schemas/exercise.json
title: Making change
points: 5
functions:
  change.py:
    description: >
      Ask for prices in cents until the answer is "done", and then for the amount paid. Show the
      total and the change.
    shows: numbers
    checks:
      - name: adds up the prices
        cases:
          - input: [250, done, 400]
          - input: [120, 35, 60, done, 500]
      - name: any basket
        hidden: true
        generate: {prices: {list: 11..99, size: 1..6}, paid: 1000..2000}
        input: ["{prices}", done, "{paid}"]

# yaml-language-server: $schema=../../../../grader/authoring/schemas/exercise.json
title: A times table
points: 4
choose_one: printing
file: [printing.py, lab.py]
functions:
  times_table(n):
    description: >
      Print a heading, and then a line for each of 1 to 3 with that number and n times it, such as
      "2 x 7 = 14".
    checks:
      - name: prints something
        call: times_table(7)
        shows: {anything: true}
      - name: a line for each product
        each: {n: [4, 7, 12]}
        shows:
          facts: "{the multiplier} x {n} = {the product}"
          line_each: true
          no_more: true
      - name: writes each as a sum
        call: times_table(7)
        shows: {pattern: '^2 *[x*] *7 *= *14$'}

title: Hailstone steps
points: 6
functions:
  countSteps(n):
    description: >
      In a hailstone sequence, an even number is halved and an odd one becomes 3n + 1. Return the
      number of steps that it takes to get from n to 1. countSteps(6) is 8.
    hint: Count the steps between the numbers, not the numbers. From 1 it takes no steps.
    checks:
      - name: small starts
        each: {n: 1..20}
      - name: larger starts
        cases:
          countSteps(6): 8
          countSteps(27): 111
        generate: {n: 21..1000}
      - name: long sequences
        hidden: true
        generate: {n: 1000..100000}

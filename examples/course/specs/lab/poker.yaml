# yaml-language-server: $schema=../../../../grader/authoring/schemas/exercise.json
title: The chance of one pair
points: 3
extra_credit: true
functions:
  one_pair():
    description: >
      Deal at least 10,000 hands of five from a deck of 52 ranks. Print the share with exactly one
      pair, as a percentage with two decimal places.
    seconds: 30
    checks:
      - name: prints the share
        estimate:
          chance: 1098240/2598960
          decimals: 2
          deals: 10000
          mistakes:
            1098240/259896000: That is a fraction; multiply it by 100.
      - name: counts one pair and nothing else
        cards: [AABCD, AABCD, AABBC, AAABC, ABCDE]
        estimate: {chance: 2/5, decimals: 2, deals: 10000}

# yaml-language-server: $schema=../../../../grader/authoring/schemas/exercise.json
title: Using a module
points: 4
functions:
  hand_value(hand):
    description: Return the total value of a list of cards. Use value(card) from cards.py.
    calls: {value: same}
    checks:
      - name: adds up the cards
        generate: {hand: {list: ["2", "9", "10", J, Q, A], size: 0..5}}

  is_bust(hand):
    description: Return True if the hand is worth more than 21, and False if not.
    checks:
      - name: over 21
        cases: ['is_bust(["A", "Q"])', 'is_bust(["A", "9", "2"])', "is_bust([])"]

title: One turn of Pig
points: 5
extra_credit: true
functions:
  pigturn():
    description: >
      Roll a die. On a 1, show the 1 and return 0 at once, without asking. Otherwise show the roll
      and the turn's total, and ask: h holds and returns the total, r rolls again.
    checks:
      - name: holding keeps the total
        cases:
          - {dice: [4], input: [h], returns: 4}
          - {dice: [2, 6], input: [r, h], returns: 8}
          - {dice: [6, 3, 5, 3], input: [r, r, r, h], returns: 17}
          - {dice: [6, 6, 6, 5, 5, 4, 2], input: [r, r, r, r, r, r, h], returns: 34}
      - name: a 1 loses the turn
        cases:
          - {dice: [1], returns: 0}
          - {dice: [5, 6, 1], input: [r, r], returns: 0}
        hint: After a 1, return 0 straight away, without asking.
      - name: shows each roll and the total
        cases:
          - {dice: [5, 6, 1], input: [r, r]}
          - {dice: [3, 4, 6], input: [r, r, h]}
        generate: &turns {dice: {list: 1..6}, input: {list: [r, r, r, h], size: 4..8}}
        shows: &rolls
          - You rolled a {the roll} ({the turn's total} points so far)
          - You rolled a {the roll}, so
      - name: rolls a fair die
        cases:
          - input: [h, ...]
          - input: [r, h, ...]
        sample: 1200 turns
        measure:
          the turn's points: result
          the number of questions: asked
      - name: shows the points that it returns
        input: [r, r, h, ...]
        sample: 60 turns
        measure: {}
        always:
          show the total, or the 1 that lost it: (result or 1) in numbers

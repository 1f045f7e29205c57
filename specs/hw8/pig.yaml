title: Solitaire Pig
points: 5
extra_credit: true
functions:
  pig():
    description: >
      Try to reach 100 points in at most 10 turns. Call pigturn() for each turn. After each turn
      but the last, show the score and the turns left. End with a message that tells a win from a
      loss. Reaching 100 on the tenth turn is a win.
    calls: {pigturn: same}
    checks:
      - name: stops at 100 points
        cases:
          - &exactly-100
            dice: [&d20 [6, 6, 4, 4], *d20, *d20, *d20, *d20]
            input: [&four [r, r, r, h], *four, *four, *four, *four]
          - &past-100
            dice: [&d23 [6, 5, 6, 6], 1, *d23, *d23, *d20, 3, 1, *d23]
            input: [*four, *four, *four, *four, r, *four]
          - &by-way-of-99
            dice: [*d20, *d20, *d20, *d20, [6, 5, 4, 4], 2]
            input: [*four, *four, *four, *four, *four, h]
        hint: The game is over as soon as the score is 100 or more.
      - name: stops after ten turns
        cases:
          - &low-score
            dice: [5, 3, 6, 1, 4, 6, 2, 5, 1, 3]
            input: [h, h, h, h, h, h, h, h]
          - &one-short
            dice: [1, 1, 1, 1, 1, *d20, *d20, *d20, *d20, [6, 5, 4, 4]]
            input: [*four, *four, *four, *four, *four]
          - &last-turn-win
            dice: [*d20, 1, *d20, 1, 1, *d20, 1, *d20, 1, *d20]
            input: [*four, *four, *four, *four, *four]
          - &last-turn-bust
            dice: [*d23, 4, *d23, 6, 2, 1, *d20, 5, 3, 4, 1]
            input: [*four, h, *four, h, h, *four, h, h, r]
        hint: Play on only while the score is under 100 and there are turns left.
      - name: shows the score and the turns left
        cases: [*low-score, *past-100, *last-turn-win, *last-turn-bust]
        shows: You now have {the score} points with {the turns left} turns left
      - name: tells a win from a loss
        cases: [*exactly-100, *past-100, *by-way-of-99, *low-score, *one-short, *last-turn-win,
                *last-turn-bust]
        announces: {win: You win}
        hint: Decide by the score, not by the turns left. A win on the tenth turn is a win.

title: Games and simulations
points: 12
functions:
  play(mine):
    description: >
      Pick rock, paper or scissors at random for the computer, and show its move. Return "win",
      "lose" or "tie", as the round ends for the player whose move is mine.
    shows: I play {the move}
    checks:
      - name: plays a round
        draws: ["{theirs}"]
        each: {mine: [rock, paper, scissors], theirs: [rock, paper, scissors]}

  underside():
    description: Roll an eight-sided die, and return the face that lies on the table.
    sides: 8
    probe: {call: underside(), input: [], outcome: result, draws: 1}
    checks:
      - name: returns the face
        cases: [{dice: [1], returns: 1}, {dice: [6], returns: 6}]

  estimate_pi(darts):
    description: Throw darts at a square, and estimate pi from the share that lands in its circle.
    checks:
      - name: comes close to pi
        call: estimate_pi(10000)
        estimate: {value: 3.14159, within: 0.1}

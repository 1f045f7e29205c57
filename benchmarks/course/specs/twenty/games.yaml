points: 20
functions:
  gameOver(a, b):
    points: 5
    checks: ["gameOver(0, 0)", "gameOver(4, 0)", "gameOver(4, 3)", "gameOver(3, 5)", "gameOver(3, 1)"]
  setOver(a, b):
    points: 5
    checks: ["setOver(0, 0)", "setOver(6, 4)", "setOver(6, 5)", "setOver(6, 7)", "setOver(6, 6)"]
  matchOver(a, b):
    points: 4
    checks: ["matchOver(0, 0)", "matchOver(2, 1)", "matchOver(3, 1)", "matchOver(2, 3)"]
  pigturn():
    probe: {input: [h, ...], outcome: result or 1}
    checks:
      - {dice: [1]}
      - {dice: [5, 1], input: [r]}
      - {dice: [4, 4, 1], input: [r, r]}
      - {dice: [5], input: [h]}
      - {dice: [2, 5, 5], input: [r, r, h]}
      - {dice: [4, 5, 3, 3, 2], input: [r, r, r, r, h]}

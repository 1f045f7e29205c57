# yaml-language-server: $schema=../../../../grader/authoring/schemas/exercise.json
title: Chance
points: 6
functions:
  d4():
    description: Return one roll of a fair four-sided die.
    checks:
      - name: is fair
        sample: {runs: 800, noun: rolls}
        law: [1, 2, 3, 4]

  duel():
    description: >
      Roll a four-sided die for Ann and then for Ben, and show both rolls. Roll again after a tie.
      Announce the winner, and return how many rounds it took.
    checks:
      - name: plays until the rolls differ
        cases:
          - {dice: [3, 1], returns: 1}
          - {dice: [2, 2, 1, 4], returns: 2}
        generate: {dice: {list: 1..4}}
      - name: shows the rolls
        cases: [{dice: [3, 1]}, {dice: [2, 2, 1, 4]}]
        returns: anything
        shows:
          facts: "{who:label} rolls {the roll}"
          in_order: true
      - name: announces the winner
        cases: [{dice: [3, 1]}, {dice: [1, 4]}, {dice: [4, 2]}, {dice: [2, 3]}]
        announces: {win: "{player} wins", players: [Ann, Ben]}

  streak(chance):
    description: Shoot until a miss, scoring each shot with this chance. Return the number scored.
    checks:
      - name: counts the hits
        call: streak(0.5)
        outcomes: [hit, miss]
        cases:
          - chances: [hit, hit, miss]
          - chances: [miss]
      - name: scores as often as it should
        call: streak(0.7)
        sample: 500 streaks
        measure:
          the length of the streak: min(result, 5)

title: Racquetball
points: 32
choose_one: simulation
file: [rball.py, assign8.py]
description: >
  A serves first. The server wins a rally with their own probability, and then scores a point. A
  server who loses a rally loses only the serve. Write this in rball.py, or in assign8.py in place
  of tennis.
functions:
  gameOver(a, b):
    description: Return True if a player has 15 points, and False if not.
    points: 4
    hint: Either player can win, and a lead of one is enough.
    checks:
      - name: every score
        each: {a: 0..15, b: 0..15}
        where: a + b < 30

  simOneGame(probA, probB):
    description: Play one game. Return (pointsA, pointsB).
    points: 9
    hint: A serves first, only the server scores, and each player serves with their own probability.
    always:
      return the final score of a game: len(result) == 2 and 0 <= min(result) < max(result) == 15
    checks:
      - name: a server who never misses
        cases:
          simOneGame(1.0, 1.0): [15, 0]
          simOneGame(1.0, 0.0): [15, 0]
          simOneGame(0.0, 1.0): [0, 15]
      - name: games end as often as they should
        cases: ["simOneGame(0.6, 0.5)", "simOneGame(0.8, 0.9)", "simOneGame(1.0, 1.0)"]
        sample: 600 games
        measure: &outcome
          the winner: "'A' if result[0] > result[1] else 'B'"
          A's lead: result[0] - result[1]
      - name: weak servers
        hidden: true
        call: simOneGame(0.25, 0.35)
        sample: 300 games
        measure: *outcome

  simNGames(n, probA, probB):
    description: Play n games, with A serving first in each. Return (winsA, winsB).
    points: 7
    hint: Play a whole new game each of the n times round, with A serving first.
    always:
      return two counts that add up to n: len(result) == 2 and min(result) >= 0 and sum(result) == n
    checks:
      - name: a server who never misses
        cases:
          simNGames(1, 1.0, 0.0): [1, 0]
          simNGames(2, 0.0, 1.0): [0, 2]
          simNGames(7, 1.0, 1.0): [7, 0]
      - name: games are won as often as they should be
        call: simNGames(5, 0.6, 0.5)
        sample: 200
        measure: {the score: result}

  printIntro():
    description: Print an introduction to the program.
    points: 1
    checks:
      - {name: prints an introduction, shows: anything}

  getInputs():
    description: >
      Ask for the probability that A wins a serve, such as 0.65, then for B's, then for the number
      of games. Return (probA, probB, n).
    points: 4
    checks:
      - name: reads three numbers
        cases:
          - {input: [0.65, 0.6, 500], returns: [0.65, 0.6, 500]}
          - input: [0.3, 0.875, 1]

  printSummary(winsA, winsB):
    description: >
      Show the number of games, and each player's wins and percentage to one decimal place, A
      first: `Wins for A: 268 (53.6%)`.
    points: 4
    hint: 'f"{wins / n:.1%}" writes a percentage with one decimal place.'
    shows: &summary
      facts:
        - "Games simulated: {the number of games}"
        - "Wins for {player:label}: {the wins} ({the percentage:.1f}%)"
      in_order: true
    checks:
      - name: shows the wins and percentages
        cases: ["printSummary(7, 3)", "printSummary(4, 8)", "printSummary(0, 5)",
                "printSummary(6, 0)", "printSummary(268, 232)"]
      - name: other results
        hidden: true
        call: printSummary(winsA, 997 - winsA)
        generate: {winsA: 1..996}
        count: 8

  main():
    description: Print the introduction, get the inputs, run the simulation and print the summary.
    points: 3
    shows: *summary
    checks:
      - name: runs the whole simulation
        cases:
          - input: [0.95, 0.05, 6]
          - input: [0.05, 0.9, 13]
        always:
          print an introduction before it asks: len(stages[0]) > 1
      - name: reports one simulation
        input: [0.5, 0.5, 7]
        sample: 12
        measure: {}
        always:
          show wins and percentages that add up: >
            any({a, 7 - a, round(a / 0.07, 1), round((7 - a) / 0.07, 1)} <= set(numbers)
                for a in range(8))

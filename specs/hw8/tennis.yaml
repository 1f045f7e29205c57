title: Tennis
points: 32
choose_one: simulation
description: >
  Player A wins each point with probability probA, whoever serves, and probB is 1 - probA.
functions:
  gameOver(a, b):
    description: Return True if a player has at least 4 points and leads by 2, and False if not.
    points: 3
    hint: Either player can win, and at 4-3 the game goes on.
    checks:
      - name: scores before deuce
        each: {a: 0..4, b: 0..4}
        where: a + b < 7
      - name: scores after deuce
        each: {a: 3..12, b: 3..12}
        where: abs(a - b) <= 2

  setOver(a, b):
    description: >
      Return True if a player has 7 games, or has 6 and leads by 2, and False if not. At 6-6, one
      ordinary game decides the set.
    points: 3
    hint: 6-5 and 6-6 go on. 6-4, 7-5 and 7-6 are over.
    checks:
      - name: scores up to 6-4
        each: {a: 0..6, b: 0..6}
        where: min(a, b) < 5
      - name: close sets
        each: {a: 5..7, b: 5..7}
        where: a + b < 14

  matchOver(a, b):
    description: Return True if a player has 3 sets, and False if not.
    points: 2
    hint: The third set that a player wins ends the match.
    checks:
      - name: every score
        each: {a: 0..3, b: 0..3}
        where: a + b < 6

  simOneGame(probA, probB):
    description: Play one game. Return (pointsA, pointsB).
    points: 4
    outcomes: [A, B]
    always:
      return the final score of a game: >
        len(result) == 2 and min(result) >= 0 and max(result) == max(4, min(result) + 2)
    checks:
      - name: A wins points with probability probA
        cases: ["simOneGame(0.7, 0.3)", "simOneGame(0.4, 0.6)"]
        sample: 1200 games
        measure: &outcome
          the winner: "'A' if result[0] > result[1] else 'B'"
          the score: result
        hint: Draw one new random number for each point, and compare it with probA.
      - name: follows the points
        call: simOneGame(0.6, 0.4)
        cases:
          - {chances: [A, A, A, A], returns: [4, 0]}
          - {chances: [A, B, A, B, A, B, B, B], returns: [3, 5]}
        generate: {chances: {list: [A, B]}}

  simOneSet(probA, probB):
    description: Play one set, with a new game each time round. Return (gamesA, gamesB).
    points: 4
    outcomes: [A, B]
    hint: Play each game inside the loop, not once before it.
    always:
      return the final score of a set: >
        sorted(result) in ([0, 6], [1, 6], [2, 6], [3, 6], [4, 6], [5, 7], [6, 7])
    checks:
      - name: sets end as often as they should
        call: simOneSet(0.55, 0.45)
        sample: 600 sets
        measure: *outcome
      - name: follows the games
        call: simOneSet(0.6, 0.4)
        generate: {chances: {list: [A, B]}}
        count: 25

  simOneMatch(probA, probB):
    description: Play one match. Return (setsA, setsB).
    points: 4
    outcomes: [A, B]
    hint: Play each set inside the loop, and count sets, not games.
    always:
      return the final score of a match: sorted(result) in ([0, 3], [1, 3], [2, 3])
    checks:
      - name: matches end as often as they should
        call: simOneMatch(0.54, 0.46)
        sample: 250 matches
        measure: *outcome
      - name: follows the sets
        call: simOneMatch(0.6, 0.4)
        generate: {chances: {list: [A, B]}}
        count: 20

  simNMatches(n, probA, probB):
    description: Play n matches. Return (winsA, winsB).
    points: 4
    outcomes: [A, B]
    hint: Play a whole new match each of the n times round.
    always:
      return two counts that add up to n: len(result) == 2 and min(result) >= 0 and sum(result) == n
    checks:
      - name: a far better player wins every match
        cases:
          simNMatches(1, 0.95, 0.05): [1, 0]
          simNMatches(2, 0.05, 0.95): [0, 2]
          simNMatches(7, 0.95, 0.05): [7, 0]
      - name: matches are won as often as they should be
        call: simNMatches(4, 0.55, 0.45)
        sample: 240
        measure: {the score: result}
      - name: follows the matches
        generate: {n: 1..4, probA: [0.6], probB: [0.4], chances: {list: [A, B]}}
        count: 6

  printIntro():
    description: Print an introduction to the program.
    points: 1
    checks:
      - {name: prints an introduction, shows: anything}

  getInputs():
    description: >
      Ask for A's chance of winning a point, as a percentage such as 55 or 62.5, and then for the
      number of matches. Return (probA, probB, n).
    points: 3
    hint: 55 percent is a probability of 0.55. Ask for the percentage first.
    checks:
      - name: whole percentages
        cases:
          - {input: [55, 10], returns: [0.55, 0.45, 10]}
          - input: [30, 500]
          - input: [8, 1]
      - name: percentages with decimals
        cases:
          - input: [62.5, 20]
          - input: [47.25, 3]

  printSummary(winsA, winsB, n):
    description: >
      Show n, and each player's wins and percentage to one decimal place, A first:
      `Wins for A: 7 (70.0%)`.
    points: 2
    hint: 'f"{wins / n:.1%}" writes a percentage with one decimal place.'
    shows: &summary
      facts:
        - "Matches simulated: {the number of matches}"
        - "Wins for {player:label}: {the wins} ({the percentage:.1f}%)"
      in_order: true
    checks:
      - name: shows the wins and percentages
        cases: ["printSummary(7, 3, 10)", "printSummary(4, 8, 12)", "printSummary(0, 5, 5)",
                "printSummary(6, 0, 6)", "printSummary(268, 232, 500)"]
      - name: other results
        hidden: true
        call: printSummary(winsA, 997 - winsA, 997)
        generate: {winsA: 1..996}
        count: 8

  main():
    description: Print the introduction, get the inputs, run the simulation and print the summary.
    points: 2
    shows: *summary
    checks:
      - name: runs the whole simulation
        cases:
          - input: [95, 6]
          - input: [7.5, 13]
        always:
          print an introduction before it asks: len(stages[0]) > 1
      - name: reports one simulation
        input: [50, 7]
        sample: 12
        measure: {}
        always:
          show wins and percentages that add up: >
            any({a, 7 - a, round(a / 0.07, 1), round((7 - a) / 0.07, 1)} <= set(numbers)
                for a in range(8))

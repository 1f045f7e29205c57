title: The Game of Stones
points: 32
description: >
  There is a pile of 21 stones. Alice moves first, and then she and Bob take turns, each taking 1,
  2 or 3 stones. Whoever takes the last stone loses.
functions:
  isGameOver(stones):
    description: Return True if no stones are left, and False if some are.
    points: 4
    checks:
      - name: every pile
        each: {stones: 0..21}
        hint: With one stone left, somebody still has to take it.

  nextPlayer(player):
    description: Given "Alice", return "Bob". Given "Bob", return "Alice".
    points: 4
    checks:
      - name: swaps the players
        cases:
          nextPlayer("Bob"): Alice
          nextPlayer("Alice"): Bob

  getMove(player, stones):
    description: >
      Show the player's name, and ask until the answer is a whole number from 1 to 3 that is no
      more than stones. Ask again after anything else, words and empty lines included. Return the
      move as an int.
    points: 12
    always:
      return an int: type(result) is int
    checks:
      - name: returns a legal move
        each: {player: [Alice, Bob], stones: [1, 2, 3, 21], move: 1..3}
        where: move <= stones
        input: ["{move}"]
      - name: shows the player's name
        each: {player: [Alice, Bob], stones: [5, 21]}
        input: [2]
        shows: "{the player's name}, how many"
      - name: asks again after a number that is out of range
        call: getMove("Alice", 10)
        cases:
          - input: [4, 3]
          - input: [0, 1]
          - input: [-1, 2]
          - input: [12, 2]
          - input: [5, 0, 4, 23, 7, 9, 1]
        hint: Keep asking in a loop. The second answer can be as wrong as the first.
      - name: asks again when there are too few stones
        cases:
          - {call: 'getMove("Bob", 2)', input: [3, 2]}
          - {call: 'getMove("Alice", 1)', input: [2, 3, 1]}
          - {call: 'getMove("Bob", 2)', input: [3, 0, 4, 3, 1]}
      - name: asks again after words and empty lines
        call: getMove("Bob", 10)
        cases:
          - input: [stone, 2]
          - input: ["", 1]
          - input: [1.5, 3]
          - input: [4, pass, "", 0, x, 2]
        hint: Look at the text with .isdecimal() before you convert it, or catch the ValueError.
      - name: any mixture of answers
        hidden: true
        generate:
          player: [Alice, Bob]
          stones: 1..5
          input: {list: [1, 2, 3, 0, 4, 21, -2, 2.5, no, "", "?", 1 2], size: 2..8}
        count: 30

  playStones():
    description: >
      Play one game. Before each move, show the stones left and whose turn it is. At the end,
      announce the result by name, and return the winner's name.
    points: 12
    checks:
      - name: returns the winner
        cases: &games
          - {input: [3, 3, 3, 3, 3, 3, 3], returns: Bob}
          - {input: [3, 3, 3, 3, 3, 3, 2, 1], returns: Alice}
          - {input: [1, 3, 2, 2, 3, 1, 3, 3, 1, 2], returns: Alice}
          - {input: [2, 2, 3, 3, 3, 3, 1, 3, 1], returns: Bob}
        hint: There are 21 stones, Alice starts, and whoever takes the last stone loses.
      - name: shows the stones left and whose turn it is
        cases: *games
        shows: &turn ["Stones left: {the stones left}", "{whose turn it is}, how many"]
        always:
          # The name in getMove's question must not cover for a line such as "It is Bob's turn".
          never say that it is the other player's turn: >
            not any(re.search(rf"(?i)(it('s| is)( now)? {other}'s turn|{other} to move)\W*$", line)
                    and not re.search(r"(?i)\b(next|then|after|soon|when|if|was|last|second)\b", line)
                    for other, lines in zip(["Bob", "Alice"] * 11, stages[:-1]) for line in lines)
      - name: announces the result
        cases: *games
        announces: {win: "{player} wins", players: [Alice, Bob]}
      - name: allows only legal moves
        cases:
          - input: [4, 3, 3, 3, 3, 3, 3, 2, 3, 1]
          - input: [3, 0, 3, 3, x, 3, 3, 3, 1, 3, 2]
      - name: other games
        hidden: true
        generate: {input: {list: [1, 2, 3], size: 21..21}}
        count: 12
        shows: *turn

title: Doubles
points: 6
functions:
  doubles():
    description: >
      Throw two dice until they match. Show both dice of each throw. Return the number of throws,
      the last one included.
    checks:
      - name: counts the throws
        cases:
          - {dice: [3, 3], returns: 1}
          - {dice: [2, 5, 4, 4], returns: 2}
          - {dice: [1, 2, 2, 1, 6, 6], returns: 3}
        generate: {dice: {list: 1..6}}
        hint: Roll both dice again for every throw, and count the throw that matches too.
      - name: shows both dice of each throw
        cases:
          - dice: [5, 5]
          - dice: [6, 3, 4, 4]
        generate: {dice: {list: 1..6}}
        count: 12
        returns: anything
        shows: You threw {the first die} {the second die}
      - name: takes as long as fair dice do
        sample: 400
        always:
          return the number of throws: type(result) in (int, float) and result >= 1
          show both dice of each throw: >
            sum((1 <= n <= 6) + 2 * (11 <= n <= 66) for n in numbers) >= 2 * result - 1
        measure:
          the number of throws: result

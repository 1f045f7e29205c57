title: Three of a kind
points: 6
functions:
  threekind():
    description: >
      Throw three dice until all three match. Show all three dice of each throw. Return the number
      of throws, the last one included.
    checks:
      - name: counts the throws
        cases:
          - {dice: [4, 4, 4], returns: 1}
          - {dice: [2, 2, 5, 3, 3, 3], returns: 2}
          - {dice: [5, 2, 2, 6, 6, 6], returns: 2}
          - {dice: [2, 5, 2, 1, 1, 1], returns: 2}
        generate: {dice: {list: 1..6}}
        count: 12
        hint: A pair is not enough. All three dice must match, in the same throw.
      - name: shows all three dice of each throw
        cases:
          - dice: [5, 5, 5]
          - dice: [6, 3, 5, 4, 4, 4]
          - dice: [4, 5, 6, 3, 3, 3]
        generate: {dice: {list: 1..6}}
        count: 5
        returns: anything
        shows: You threw {the first die} {the second die} {the third die}
      - name: takes as long as fair dice do
        sample: 120
        always:
          return the number of throws: type(result) in (int, float) and result >= 1
          show all three dice of each throw: >
            sum((1 <= n <= 6) + 3 * (111 <= n <= 666) for n in numbers) >= 3 * result - 2
        measure:
          the number of throws: result

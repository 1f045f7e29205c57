title: Count the faces
points: 6
functions:
  dicetest(n):
    description: >
      Roll one die n times. Show a line for each face with its count. Return the six counts, the
      count of 1s first.
    checks:
      - name: returns the six counts
        generate: {n: 1..12, dice: {list: 1..6, size: 0..12}}
        hint: Does the loop roll exactly n times? Face 1 belongs at position 0.
      - name: shows each face with its count
        generate: {n: 1..60, dice: {list: 1..6, size: 0..12}}
        count: 12
        returns: anything
        shows: {facts: "Face {the face}: {its count}", line_each: true}
      - name: rolls a fair die
        call: dicetest(1)
        sample: 1500 rolls
        always:
          return six counts that add up to n: len(result) == 6 and sum(result) == n
        measure:
          the face counted: list(result).index(1) + 1
        law: [1, 2, 3, 4, 5, 6]
      - name: rolls afresh every time
        call: dicetest(30)
        sample: 60
        always:
          return six counts that add up to n: len(result) == 6 and sum(result) == n
          show the counts that it returns: all(count in numbers for count in result)
        measure:
          the largest count: max(result)
      - name: many rolls
        hidden: true
        generate: {n: 100..1200, dice: {list: 1..6}}
        count: 3
        shows: {facts: "Face {the face}: {its count}", line_each: true}

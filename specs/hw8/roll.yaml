title: Roll a die
points: 6
functions:
  roll():
    description: Return one roll of a fair six-sided die, as an int from 1 to 6.
    always:
      return an int from 1 to 6: type(result) is int and 1 <= result <= 6
    checks:
      - name: returns a face of the die
        sample: 600 rolls
        measure: {}
      - name: every face is equally likely
        sample: 3000 rolls
        law: [1, 2, 3, 4, 5, 6]
        hint: random.randint includes both of its ends; random.randrange stops one short.
      - name: one roll does not depend on the last
        call: roll() - roll()
        sample: 2000 pairs of rolls
        always:
          return an int from 1 to 6: type(result) is int
        measure:
          the difference between two rolls: result
        law: {-5: 1/36, -4: 2/36, -3: 3/36, -2: 4/36, -1: 5/36, 0: 6/36,
              1: 5/36, 2: 4/36, 3: 3/36, 4: 2/36, 5: 1/36}
        hint: Draw afresh for every roll, and do not call random.seed inside roll().
      # More rolls than any caller's checks see, so that a slight bias is charged here.
      - name: fair over many rolls
        hidden: true
        sample: 10000 rolls
        law: [1, 2, 3, 4, 5, 6]

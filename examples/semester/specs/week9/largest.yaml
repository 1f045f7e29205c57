title: The largest number
points: 4
functions:
  largest.py:
    description: Read whole numbers, one to a line, until the input ends. Then show the largest.
    checks:
      - name: reads to the end
        eof: true
        cases: [{input: [12, 40, 7]}, {input: [-3]}]
        shows: "Largest: {the largest}"

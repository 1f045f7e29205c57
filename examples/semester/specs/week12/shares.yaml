title: Shares of a row
points: 4
functions:
  shares(table):
    description: Return a new array in which each number is divided by the sum of its row.
    arguments: unchanged
    checks:
      - call: shares(np.array([[1, 3], [2, 2]]))
      - call: shares(np.array([[1.0, 2.0, 5.0], [4.0, 0.0, 6.0]]))

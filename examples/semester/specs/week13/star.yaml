title: A star
points: 5
functions:
  star(size):
    description: Draw a five-pointed star of five lines, each of this length, anywhere.
    turtle: shape
    checks: [star(100), star(45)]

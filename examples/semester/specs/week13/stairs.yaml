title: Stairs
points: 5
functions:
  stairs(steps):
    description: From the origin, draw this many steps. Each goes 20 up, and then 30 to the right.
    turtle: same
    checks:
      - stairs(3)
      - {name: any number of steps, hidden: true, each: {steps: 0..6}}

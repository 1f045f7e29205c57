title: A week of temperatures
points: 6
functions:
  variable readings:
    description: Set readings to a list of the numbers in temperatures.txt, in their order.
    checks: [len(readings), readings]
  variable mean:
    description: Set mean to their average, to within 0.05.
    tolerance: 0.05
    checks: [mean]

title: Fahrenheit
points: 4
functions:
  fahrenheit(celsius):
    description: Return the temperature in degrees Fahrenheit.
    checks: [fahrenheit(100), fahrenheit(-7.5)]

title: Days until a date
points: 4
functions:
  days_until(month, day):
    description: Return how many days it is until this date next comes round, or 0 if it is today.
    checks:
      - name: over a leap day
        today: 2024-02-27
        cases: ["days_until(3, 1)", "days_until(2, 27)"]
      - name: next year
        today: 2025-12-30 23:15
        call: days_until(1, 2)

title: The week's highs
points: 10
functions:
  temperature_chart(days, highs):
    description: >
      Draw the highs as a line over the days. The title is "This week", and the axes are labelled
      "Day" and "Degrees".
    plot: [data, title, labels]
    checks:
      - temperature_chart(["Mon", "Tue", "Wed", "Thu"], [14, 17, 12, 15])
      - name: a cold weekend
        hidden: true
        call: temperature_chart(["Sat", "Sun"], [-2.5, 1])

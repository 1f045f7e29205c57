format: 1
title: "Week 11: a notebook"
file: weather.ipynb
provided: [temperatures.txt]

format: 1
title: "Week 14: a chart"
file: forecast.py
packages: [matplotlib]

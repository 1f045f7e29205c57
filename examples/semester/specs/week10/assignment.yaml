format: 1
title: "Week 10: dates and state"
file: library.py

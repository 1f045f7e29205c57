format: 1
title: "Week 13: turtle drawings"
file: drawing.py

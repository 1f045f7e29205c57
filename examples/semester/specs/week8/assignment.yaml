format: 1
title: "Week 8: chance"
file: chance.py

format: 1
title: "Week 9: commands"
file: head.py

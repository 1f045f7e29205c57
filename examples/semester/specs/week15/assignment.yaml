format: 1
title: "Week 15: testing"
file: vowels.py
order: [vowels, testing]

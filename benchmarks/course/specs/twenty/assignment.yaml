format: 1
file: assign8.py

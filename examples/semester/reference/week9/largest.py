import sys

print("Largest:", max(int(line) for line in sys.stdin))

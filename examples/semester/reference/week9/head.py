import sys

if len(sys.argv) != 3:
    sys.exit("Usage: python head.py FILE N")
with open(sys.argv[1]) as file:
    print("".join(file.readlines()[: int(sys.argv[2])]), end="")

title: Tests for it
points: 6
functions:
  test_vowels.py:
    description: >
      Write pytest tests for without_vowels(text). They must pass on a right version, and notice
      a wrong one.
    tests: vowels.py
    checks:
      - {name: notices capitals that stay, catches: keeps_capitals.py}
      - {name: notices a vowel that comes twice, catches: first_only.py}

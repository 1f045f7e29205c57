title: Without vowels
points: 4
functions:
  without_vowels(text):
    description: Return the text without the letters a, e, i, o and u, small or capital.
    checks:
      - name: some words
        cases: ['without_vowels("Education")', 'without_vowels("banana")', 'without_vowels("")']

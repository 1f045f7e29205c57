# yaml-language-server: $schema=../../../../grader/authoring/schemas/exercise.json
title: Files
points: 9
functions:
  add_up(path):
    description: Return the sum of a file's numbers, one a line, or None if there is no such file.
    checks:
      - name: adds up a file
        call: add_up("scores.txt")
        generate: {scores: {list: 0..100}}
        files: {scores.txt: "{scores}"}
      - name: a missing file
        call: add_up("scores.txt")

  number_lines(source, target):
    description: 'Copy the file source to target, with "1: ", "2: " and so on before the lines.'
    checks:
      - name: writes the copy
        call: number_lines("poem.txt", "numbered.txt")
        files:
          poem.txt: |
            Roses are red
            Violets are blue
        writes: numbered.txt

  is_colour(word):
    description: Return True if word is one of the lines of colours.txt, and False if not.
    checks:
      - name: looks in the list
        each: {word: {one_of: [red, teal, re, no, ""]}}

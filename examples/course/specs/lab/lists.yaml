# yaml-language-server: $schema=../../../../grader/authoring/schemas/exercise.json
title: Lists and text
points: 12
functions:
  find(items, wanted):
    description: Return where wanted is in the sorted list items, or None if it is not there.
    checks:
      - name: it is there
        generate:
          items: {list: 0..12, size: 1..8, sorted: true, unique: true}
          wanted: 0..12
        where: wanted in items
        count: 30
      - name: it is not there
        cases: ["find([], 3)", "find([1, 5], 3)"]

  smallest(items, k=1):
    description: Return the k smallest items, in any order. Do not change the list or sort it.
    any_order: true
    arguments: unchanged
    forbids: [sorted, sort]
    checks:
      - name: the smallest one
        generate: {items: {list: 1..30, size: 1..6}}
      - name: several
        generate: {items: {list: 1..30}, k: 0..8}
        where: k <= len(items)

  double_all(items):
    description: Double each number in the list itself.
    checks:
      - name: changes the list
        generate: {items: {list: -9..9}}
        arguments: changed
      - name: twice is four times
        generate: {items: {list: -9..9, size: 1..4}}
        call: |
          double_all(items)
          double_all(items)
          items

  tally(pairs):
    description: Given (name, score) pairs, return a dictionary of each name's total.
    checks:
      - name: adds up each name's scores
        generate:
          pairs:
            list:
              tuple:
                - {text: ab, size: 1..2}
                - {range: 0..9}
        cases:
          - {call: 'tally([("7", 1), ("7", 2)])', returns: {"7": 3}}

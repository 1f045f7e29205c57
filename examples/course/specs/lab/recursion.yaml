# yaml-language-server: $schema=../../../../grader/authoring/schemas/exercise.json
title: Recursion
points: 4
functions:
  reverse(text):
    description: Return text backwards. Use recursion, and no loop.
    checks:
      - name: reverses text
        generate: {text: {text: "abc !"}}
      - name: is recursive
        needs: recursion
        forbids: [loop, reversed]

title: The longest sequence
points: 6
functions:
  search(limit):
    description: >
      Of the starts from 1 to limit, inclusive, return the one that takes the most steps to reach
      1. On a tie, return the smallest. search(20) is 18.
    hint: Return the start, not its steps. The limit itself counts, and a tie goes to the smaller.
    checks:
      - name: small limits
        each: {limit: 1..20}
      - name: larger limits
        cases:
          search(20): 18
          search(100): 97
        generate: {limit: 21..100}
        count: 8
      - name: other limits
        hidden: true
        generate: {limit: 100..240}
        count: 4
      # Cases run from small to large, which would hide a record kept from the last call.
      - name: a small limit after a large one
        call: |
          search(30)
          search(5)
        hint: Start afresh in every call. Keep the best start in a local variable.

title: Counting loans
points: 2
functions:
  lend():
    description: The global variable loans starts at 0. lend() raises it by 1.
    checks:
      - name: counts from nothing
        call: lend(); loans
      - name: counts on from where it is
        setup: loans = 10
        call: lend(); lend(); loans

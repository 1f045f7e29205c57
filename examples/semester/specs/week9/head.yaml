title: The top of a file
points: 6
functions:
  head.py:
    description: >
      `python head.py FILE N` prints the first N lines of the file, and nothing else. Without
      exactly two arguments, show how it is used and exit with a status other than 0.
    checks:
      - name: shows the first lines
        generate: {n: 1..3}
        files: {poem.txt: "one\ntwo\nthree\nfour\n"}
        args: [poem.txt, "{n}"]
        exits: 0
        shows: exactly
      - name: wants two arguments
        cases: [{args: []}, {args: [poem.txt]}]
        exits: error
        shows: anything

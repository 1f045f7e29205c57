title: The chance of a full house
points: 5
extra_credit: true
functions:
  fullhouse():
    description: >
      At least 10,000 times, deal five cards from a fresh, shuffled deck of 52 ranks (numbers, and
      names such as "Jack"). Print the share of full houses, three of one rank and two of another,
      as a percentage with four decimal places.
    seconds: 90
    checks:
      - name: prints the share of full houses
        estimate:
          chance: 3744/2598960
          decimals: 4
          deals: 10000
          mistakes:
            3744/259896000: That is a fraction; multiply it by 100.
            1560/371293: That is what comes of dealing the same card more than once.
      - name: counts full houses and nothing else
        cards: [AAABB, AAABB, AAAAB, AAAAB, AAABC, AABBC, AABBC, AABBC, AABCD, ABCDE]
        estimate:
          chance: 1/5
          decimals: 4
          deals: 10000
          mistakes:
            2/5: Four of a kind has only two ranks too, but it is not a full house.
        hint: A full house is three of one rank and two of another, in any order.
      - name: counts every hand once
        points: 1
        cards: [AAABB]
        estimate: {chance: 1, decimals: 4, deals: 10000}
        hint: Start the count at 0, and divide by the number of hands that were dealt.

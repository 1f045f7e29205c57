title: Takings by day
points: 6
functions:
  takings(path):
    description: >
      Read a CSV file with the columns day, item, count and price. Return a Series of the money
      taken on each day, indexed by the day's name, with the best day first.
    tolerance: 0.005
    checks:
      - call: takings("sales.csv")
        files:
          sales.csv: |
            day,item,count,price
            Mon,tea,3,1.20
            Tue,bun,5,0.90
            Tue,tea,1,1.20
            Wed,pie,2,2.50

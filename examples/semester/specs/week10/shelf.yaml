title: A shelf
points: 4
functions:
  class Shelf:
    description: >
      Shelf(room) starts with an empty list of books. add(title) puts a book at the end of
      it, or raises ValueError if there is no room left.
    checks:
      - name: keeps the books
        call: shelf = Shelf(3); shelf.add("Emma"); shelf.books
      - name: refuses one too many
        setup: |
          shelf = Shelf(2)
          shelf.add("Emma")
          shelf.add("Dracula")
        call: shelf.add("Ivanhoe")
        raises: ValueError

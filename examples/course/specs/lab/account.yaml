# yaml-language-server: $schema=../../../../grader/authoring/schemas/exercise.json
title: A bank account
points: 6
functions:
  class Account:
    description: >
      Account(owner) starts with a balance of 0. deposit(amount) and withdraw(amount) change the
      balance; withdrawing too much raises ValueError. str() gives text such as "Ada: 12".
    checks:
      - name: keeps a balance
        generate: {paid: 50..99, taken: 1..50}
        call: |
          account = Account("Ada")
          account.deposit(paid)
          account.withdraw(taken)
          account.balance, str(account)
      - name: accounts are separate
        call: |
          first, second = Account("Ada"), Account("Bo")
          first.deposit(5)
          second.balance
        returns: 0
      - name: refuses an overdraft
        call: |
          account = Account("Ada")
          account.withdraw(1)
        raises: ValueError

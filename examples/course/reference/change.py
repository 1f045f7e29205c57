total = 0
while (answer := input("Price, or done: ")) != "done":
    total += int(answer)
paid = int(input("Paid: "))
print(f"Total {total}, change {paid - total}")

def number(square, letter):
    for bit in square.split(","):
        if bit[0] == letter and bit[1:].isdigit() and "X" + letter not in square:
            return int(bit[1:])
    return 0


print("Hello! I help hares get home.")
field = [line.split() for line in open(input("Tell me the file with the map: ")) if line.strip()]
best = {(1, 1): (0, ["The hare starts in row 1, column 1 (top left)."])}
for row, squares in enumerate(field, 1):
    for col, square in enumerate(squares, 1):
        if (row, col) not in best or square == "DE":
            continue
        time, tale = best[row, col]
        nap = number(square, "W")
        if nap:
            tale = tale + [f"It naps there for {nap}."]
        choices = [("climbs a ladder", row + number(square, "D"), col + number(square, "R"))]
        if "XR" not in square:
            choices.append(("hops right", row, col + 1))
        if "XD" not in square:
            choices.append(("hops down", row + 1, col))
        for verb, r, c in choices:
            if (r, c) not in best or time + nap + 1 < best[r, c][0]:
                best[r, c] = (time + nap + 1, tale + [f"It {verb} to row {r}, column {c}."])
home = (len(field), len(field[0]))
if home in best:
    print("\n".join(best[home][1]))
    print(f"Home at last, after {best[home][0]} steps!")
else:
    print("The poor hare never gets home.")

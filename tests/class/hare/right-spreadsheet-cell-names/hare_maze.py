import csv


def name(r, c):
    # same names as in the spreadsheet I drew my test mazes in
    letters = ""
    c += 1
    while c:
        c, k = divmod(c - 1, 26)
        letters = chr(65 + k) + letters
    return letters + str(r + 1)


with open(input("Maze file (tab separated): "), newline="") as f:
    sheet = [[x.strip() for x in row if x.strip()] for row in csv.reader(f, delimiter="\t") if row]
table = {(0, 0): (0, "A1")}
for r, row in enumerate(sheet):
    for c, s in enumerate(row):
        if s == "DE" or (r, c) not in table:
            continue
        n = {p[0]: int(p[1:]) for p in s.split(",") if p[1:].isdigit() and "X" + p[0] not in s}
        t = table[r, c][0] + n.get("W", 0) + 1
        for q in (r + ("XD" not in s), c), (r, c + ("XR" not in s)), (r + n.get("D", 0), c + n.get("R", 0)):
            if q not in table or t < table[q][0]:
                table[q] = t, table[r, c][1] + " > " + name(*q)
end = table.get((len(sheet) - 1, len(sheet[0]) - 1))
if end:
    print("Route (letter = column, number = row):", end[1])
    print("Time incl. waiting:", end[0])
else:
    print("No route")

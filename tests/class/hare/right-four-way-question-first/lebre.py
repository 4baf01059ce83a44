# sorry for my english
from collections import deque

extra = input("You want use the extra credit rules? [y/N] ").strip().lower().startswith("y")
nome = input("Inform the name of archive: ")
mapa = {(l, c): s for l, linha in enumerate(open(nome)) for c, s in enumerate(linha.split())}
lados = [("R", 0, 1), ("D", 1, 0)] + ([("L", 0, -1), ("U", -1, 0)] if extra else [])
onde = {s: p for p, s in mapa.items()}
tempo, pai, fila = {onde["S"]: 0}, {}, deque([onde["S"]])
while fila:
    p = fila.popleft()
    if mapa[p] == "DE":
        continue
    v = {x[0]: int(x[1:]) for x in mapa[p].split(",") if x[1:].isdigit()}
    livres = [x for x in lados if "X" + x[0] not in mapa[p]]
    escada = ("", sum(a * v.get(k, 0) for k, a, b in livres), sum(b * v.get(k, 0) for k, a, b in livres))
    for _, a, b in livres + [escada]:
        q, t = (p[0] + a, p[1] + b), tempo[p] + 1 + v.get("W", 0)
        if q in mapa and t < tempo.get(q, 10 ** 9):
            tempo[q], pai[q] = t, p
            fila.append(q)
if onde["T"] not in tempo:
    print("Not exist way :(")
else:
    caminho = [onde["T"]]
    while caminho[0] in pai:
        caminho.insert(0, pai[caminho[0]])
    print("The way more short is:")
    print(" - ".join("(%d;%d)" % p for p in caminho))
    print("Lenght of the way:", tempo[onde["T"]])

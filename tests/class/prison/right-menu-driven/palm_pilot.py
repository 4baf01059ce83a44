def load(name):
    with open(name) as f:
        n, *rest = map(int, f.read().split())
    return [rest[5 * i + 1:5 * i + 5] for i in range(n)]


def shortest(doors):
    """Breadth first, so the first route to a block is the best."""
    routes, order = {0: [0]}, [0]
    for block in order:
        for door in doors[block]:
            if door >= 0 and door not in routes:
                routes[door] = routes[block] + [door]
                order.append(door)
    return routes.get(len(doors) - 1, [])


route = None
while True:
    print("\n== PALM PILOT ==\n1. Load and solve a prison\n2. Write the route to a file\n3. Quit")
    choice = input("Choice: ").strip()
    if choice == "1":
        route = shortest(load(input("Prison file name: ")))
        print("Solved." if route else "There is no way out.")
    elif choice == "2" and route is not None:
        with open(input("Route file name: "), "w") as f:
            f.write(f"{len(route) - 1}\n\n{' '.join(map(str, route))}\n")
    elif choice == "3":
        break
    else:
        print("Pick 1 first, then 2.")

# Project One
# Output: the blocks Happy visits, a blank line, then how many blocks that is.


def read_prison(name):
    lines = iter(open(name).read().split())
    graph = {}
    for _ in range(int(next(lines))):
        block = int(next(lines))
        graph[block] = [int(next(lines)) for _ in range(4)]
    return graph


def find_path(graph):
    routes = {0: [0]}
    frontier = [0]
    for block in frontier:
        for door in graph[block]:
            if door >= 0 and door not in routes:
                routes[door] = routes[block] + [door]
                frontier.append(door)
    return routes.get(len(graph) - 1, [])


def main():
    print("~~ Happy's Palm Pilot ~~")
    route = find_path(read_prison(input("Which prison is Happy in? ")))
    print("The path is", len(route), "cell blocks long, counting start and end.")
    with open(input("Name a file for the answer: "), "w") as f:
        f.write(" ".join(map(str, route)) + "\n\n" + str(len(route)) + "\n")
    print("Ook ook!")


if __name__ == "__main__":
    main()

/* An example that is wrong: it treats DE as an ordinary cell, and walks through it. */
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST = 1 << 18 };
static const char WAYS[] = "RDLU";
static const int DOWN[] = {0, 1, 0, -1}, RIGHT[] = {1, 0, -1, 0};

struct cell { int wait, blocked[4], ladder[4]; long length; int from; };
static struct cell cells[MOST];
static int count, width, start, target;

static void read_cell(char *text, struct cell *cell) {
    cell->length = LONG_MAX;
    if (*text == 'S') start = count;
    if (*text == 'T') target = count;
    for (char *part = strtok(text, ","); part; part = strtok(NULL, ",")) {
        /* The mistake: DE is read as a ladder down of length 0, which has no effect. */
        if (*part == 'W') cell->wait = atoi(part + 1);
        else if (*part == 'X') cell->blocked[strchr(WAYS, part[1]) - WAYS] = 1;
        else if (strchr(WAYS, *part)) cell->ladder[strchr(WAYS, *part) - WAYS] = atoi(part + 1);
    }
}

static int try_move(int from, int down, int right) {
    int row = from / width + down, column = from % width + right, to = row * width + column;
    if (row < 0 || column < 0 || column >= width || to >= count) return 0;
    if (cells[from].length + 1 + cells[to].wait >= cells[to].length) return 0;
    cells[to].length = cells[from].length + 1 + cells[to].wait;
    cells[to].from = from;
    return 1;
}

static int try_moves(int from) {
    int improved = 0, down = 0, right = 0;
    for (int way = 0; way < 4; way++) {
        if (cells[from].blocked[way]) continue;
        improved |= try_move(from, DOWN[way], RIGHT[way]);
        down += DOWN[way] * cells[from].ladder[way];
        right += RIGHT[way] * cells[from].ladder[way];
    }
    return improved | try_move(from, down, right);
}

static void print_path(int to) {
    if (to != start) print_path(cells[to].from);
    for (int stay = 0; stay <= cells[to].wait; stay++) printf("(%d, %d) ", to / width, to % width);
}

int main(void) {
    char name[256], text[64], after;
    printf("Maze file: ");
    FILE *file = scanf("%255s", name) == 1 ? fopen(name, "r") : NULL;
    for (; file && count < MOST && fscanf(file, "%63s%c", text, &after) == 2; count++) {
        read_cell(text, &cells[count]);
        if (after == '\n' && !width) width = count + 1;
    }
    cells[start].length = 0;
    for (int improved = 1; improved;) {
        improved = 0;
        for (int at = 0; at < count; at++)
            improved |= at != target && cells[at].length != LONG_MAX && try_moves(at);
    }
    if (cells[target].length == LONG_MAX) return puts("No path") < 0;
    printf("Length: %ld\n", cells[target].length);
    print_path(target);
    return 0;
}

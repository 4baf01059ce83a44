/* Floods the maze from its target, and walks downhill from the start. */
#include <stdio.h>
#include <string.h>

enum { MOST = 200 };
static char cell[MOST][MOST];
static int rows, columns;
static const int DOWN[] = {0, 1, 0, -1}, RIGHT[] = {1, 0, -1, 0};

static void read_maze(FILE *file) {
    char line[2 * MOST + 2];
    while (rows < MOST && fgets(line, sizeof line, file)) {
        columns = 0;
        for (char *at = line; *at; at++)
            if (*at == '0' || *at == '1') cell[rows][columns++] = *at == '1' ? '#' : '.';
        rows++;
    }
}

static int is_open(int row, int column) {
    return row >= 0 && row < rows && column >= 0 && column < columns && cell[row][column] == '.';
}

static int distance[MOST][MOST];

/* Each open cell gets 1 more than its distance to the target. */
static void flood(int row, int column, int so_far) {
    if (!is_open(row, column) || (distance[row][column] && distance[row][column] <= so_far)) return;
    distance[row][column] = so_far;
    for (int way = 0; way < 4; way++) flood(row + DOWN[way], column + RIGHT[way], so_far + 1);
}

/* Marks a shortest path, and returns the number of its moves, or -1. */
static int solve(void) {
    flood(rows - 1, columns - 1, 1);
    int row = 0, column = 0;
    for (int left = distance[0][0]; left > 0; left--) {
        cell[row][column] = '+';
        for (int way = 0; way < 4; way++) {
            int down = row + DOWN[way], right = column + RIGHT[way];
            if (!is_open(down, right) || distance[down][right] != left - 1) continue;
            row = down;
            column = right;
            break;
        }
    }
    return distance[0][0] - 1;
}

static void print_edge(void) {
    putchar('|');
    for (int dash = 0; dash <= 2 * columns; dash++) putchar('-');
    puts("|");
}

/* The frame is open beside the start and beside the target. */
static void print_maze(void) {
    print_edge();
    for (int row = 0; row < rows; row++) {
        putchar(row == 0 ? ' ' : '|');
        for (int column = 0; column < columns; column++) printf(" %c", cell[row][column]);
        puts(row == rows - 1 ? "" : " |");
    }
    print_edge();
}

int main(int count, char **words) {
    int says_steps = 0, draws = 0;
    FILE *file = stdin;
    for (int at = 1; at < count; at++) {
        says_steps |= !strcmp(words[at], "-s");
        draws |= !strcmp(words[at], "-p");
        if (!strcmp(words[at], "-i") && at + 1 < count) file = fopen(words[++at], "r");
    }
    if (!file) return 1;
    read_maze(file);
    int moves = solve();
    if (says_steps && moves < 0) puts("No solution.");
    if (says_steps && moves >= 0) printf("Solution in %d steps.\n", moves);
    if (draws) print_maze();
}

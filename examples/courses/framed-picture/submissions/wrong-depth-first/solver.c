/* Depth-first search, whose path need not be a shortest one. */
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

/* Marks the first path that it finds, and returns the number of its moves, or -1. */
static int walk(int row, int column) {
    static char seen[MOST][MOST];
    if (!is_open(row, column) || seen[row][column]) return -1;
    seen[row][column] = 1;
    int moves = row == rows - 1 && column == columns - 1 ? 0 : -1;
    for (int way = 0; way < 4 && moves < 0; way++) {
        int rest = walk(row + DOWN[way], column + RIGHT[way]);
        if (rest >= 0) moves = rest + 1;
    }
    if (moves >= 0) cell[row][column] = '+';
    return moves;
}

static int solve(void) { return walk(0, 0); }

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

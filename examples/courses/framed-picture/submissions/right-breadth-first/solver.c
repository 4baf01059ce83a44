/* Breadth-first search. */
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

/* Marks a shortest path, and returns the number of its moves, or -1. */
static int solve(void) {
    static int queue[MOST * MOST], before[MOST * MOST];
    int count = is_open(0, 0), target = (rows - 1) * MOST + columns - 1;
    for (int next = 0; next < count; next++) {
        for (int way = 0; way < 4; way++) {
            int row = queue[next] / MOST + DOWN[way], column = queue[next] % MOST + RIGHT[way];
            int place = row * MOST + column;
            if (!is_open(row, column) || place == 0 || before[place]) continue;
            before[place] = queue[next] + 1;
            queue[count++] = place;
        }
    }
    if (!before[target]) return -1;
    int moves = -1;
    for (int place = target; place >= 0; place = before[place] - 1, moves++)
        cell[place / MOST][place % MOST] = '+';
    return moves;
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

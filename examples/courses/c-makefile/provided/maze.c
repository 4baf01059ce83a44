#include "maze.h"

#include <stdio.h>

char maze[MOST][MOST + 1];
int rows, columns;

/* No newline ends the file, so each one begins a row. */
void read_maze(const char *name) {
    FILE *file = fopen(name, "r");
    rows = 1;
    for (int symbol; (symbol = fgetc(file)) != EOF;) {
        if (symbol == '\n') {
            rows++;
            columns = 0;
        } else {
            maze[rows - 1][columns++] = symbol;
        }
    }
    fclose(file);
}

void print_maze(void) {
    for (int row = 0; row < rows; row++) puts(maze[row]);
}

#include <stdio.h>

#include "maze.h"

static char seen[MOST][MOST];

/* Marks the way back from the target, if it can be reached from here. */
static int search(int row, int column) {
    if (row < 0 || row >= rows || column < 0 || column >= columns) return 0;
    if (maze[row][column] == 'X' || seen[row][column]) return 0;
    seen[row][column] = 1;
    int is_found = (row == rows - 1 && column == columns - 1) || search(row, column + 1) ||
                   search(row + 1, column) || search(row, column - 1) || search(row - 1, column);
    if (is_found) maze[row][column] = 'o';
    return is_found;
}

int main(int count, char **arguments) {
    read_maze(arguments[1]);
    if (search(0, 0)) {
        print_maze();
    } else {
        puts("no solution found");
    }
}

/* An example that is right: it asks for the file, searches back from the exit, and prints
   directions. */
#include <stdio.h>

#define MOST 256

/* Rows and columns count from 1, so that zeros stand all around the maze. */
static char maze[MOST + 2][MOST + 3], way_out[MOST + 2][MOST + 3];
static const char NAMES[] = "ESWN";
static const int DOWN[] = {0, 1, 0, -1}, RIGHT[] = {1, 0, -1, 0};

struct cell { int row, column; };

static struct cell find(char symbol) {
    for (int row = 1; row <= MOST; row++)
        for (int column = 1; column <= MOST; column++)
            if (maze[row][column] == symbol) return (struct cell){row, column};
    return (struct cell){0, 0};
}

/* Gives each cell that has a way out its first move, counted from 1. */
static void search(struct cell exit) {
    static struct cell queue[MOST * MOST];
    int reached = 0;
    queue[reached++] = exit;
    for (int done = 0; done < reached; done++) {
        for (int way = 0; way < 4; way++) {
            struct cell from = {queue[done].row - DOWN[way], queue[done].column - RIGHT[way]};
            char symbol = maze[from.row][from.column];
            if ((symbol == '.' || symbol == 'S') && !way_out[from.row][from.column]) {
                way_out[from.row][from.column] = way + 1;
                queue[reached++] = from;
            }
        }
    }
}

int main(void) {
    char name[256];
    printf("Maze file: ");
    FILE *file = scanf("%255s", name) == 1 ? fopen(name, "r") : NULL;
    if (!file) return 1;
    for (int row = 1; row <= MOST && fscanf(file, "%256s", maze[row] + 1) == 1; row++) {}
    search(find('E'));
    struct cell at = find('S');
    printf(way_out[at.row][at.column] ? "\nPath: " : "\nNo path");
    for (int way; (way = way_out[at.row][at.column] - 1) >= 0;
         at.row += DOWN[way], at.column += RIGHT[way])
        putchar(NAMES[way]);
    putchar('\n');
    return 0;
}

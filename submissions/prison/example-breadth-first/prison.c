/* An example that is right: breadth-first search. */
#include <stdio.h>
#include <stdlib.h>

struct block { int doors[4], from; };
struct prison { int count; struct block *blocks; };

static struct prison read_prison(const char *name) {
    struct prison prison;
    FILE *file = fopen(name, "r");
    if (!file || fscanf(file, "%d", &prison.count) != 1) exit(1);
    prison.blocks = malloc(prison.count * sizeof *prison.blocks);
    for (struct block *block = prison.blocks; block < prison.blocks + prison.count; block++) {
        int *doors = block->doors;
        if (fscanf(file, "%*d %d %d %d %d", doors, doors + 1, doors + 2, doors + 3) != 4) exit(1);
        block->from = -1;
    }
    return prison;
}

static void search(struct prison prison) {
    int *queue = calloc(prison.count, sizeof *queue), reached = 1;
    prison.blocks[0].from = 0;
    for (int done = 0; done < reached; done++) {
        for (int slot = 0; slot < 4; slot++) {
            int to = prison.blocks[queue[done]].doors[slot];
            if (to != -1 && prison.blocks[to].from == -1) {
                prison.blocks[to].from = queue[done];
                queue[reached++] = to;
            }
        }
    }
    free(queue);
}

/* Returns the number of moves. */
static int write_path(FILE *file, struct prison prison, int to) {
    int moves = to == 0 ? 0 : 1 + write_path(file, prison, prison.blocks[to].from);
    fprintf(file, "%d\n", to);
    return moves;
}

int main(void) {
    char name[256];
    printf("Prison file: ");
    if (scanf("%255s", name) != 1) return 1;
    struct prison prison = read_prison(name);
    search(prison);
    printf("Output file: ");
    FILE *file = scanf("%255s", name) == 1 ? fopen(name, "w") : NULL;
    if (!file) return 1;
    int exit_block = prison.count - 1;
    int length = prison.blocks[exit_block].from == -1 ? -1 : write_path(file, prison, exit_block);
    fprintf(file, "%d\n", length);
    return fclose(file);
}

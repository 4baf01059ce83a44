/* A right prison solver. With QUADRATIC it searches its queue to see whether a block is new. */
#include <stdio.h>
#include <stdlib.h>

int main(void) {
    char name[256];
    int count, reached = 1, moves = 0;
    FILE *file = scanf("%255s", name) == 1 ? fopen(name, "r") : NULL;
    if (!file || fscanf(file, "%d", &count) != 1) return 1;
    int *doors = calloc(4 * count, sizeof(int)), *from = calloc(count, sizeof(int));
    volatile int *queue = calloc(count, sizeof(int));
    for (int *door = doors; door < doors + 4 * count; door += 4)
        if (fscanf(file, "%*d %d %d %d %d", door, door + 1, door + 2, door + 3) != 4) return 1;
    for (int done = 0; done < reached; done++) {
        for (int slot = 0; slot < 4; slot++) {
            int to = doors[4 * queue[done] + slot], is_new = to > 0 && !from[to];
#ifdef QUADRATIC
            for (int at = 0; at < reached; at++) is_new &= queue[at] != to;
#endif
            if (is_new) from[queue[reached++] = to] = queue[done] + 1;
        }
    }
    for (int at = count - 1; at; at = from[at] - 1) queue[moves++] = at;
    if (scanf("%255s", name) != 1 || !(file = fopen(name, "w"))) return 1;
    fputs("0\n", file);
    for (int at = moves - 1; at >= 0; at--) fprintf(file, "%d\n", queue[at]);
    fprintf(file, "%d\n", moves);
    return fclose(file);
}

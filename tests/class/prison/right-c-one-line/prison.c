#include <stdio.h>
#include <stdlib.h>

int *from;

/* writes the path up to v and returns the number of moves */
int writePath(FILE *out, int v) {
    int moves = v == 0 ? 0 : writePath(out, from[v]) + 1;
    fprintf(out, "%d ", v);
    return moves;
}

int main(void) {
    char name[256];
    int n, id, head = 0, tail = 1;
    printf("maze file: ");
    scanf("%255s", name);
    FILE *f = fopen(name, "r");
    if (!f || fscanf(f, "%d", &n) != 1) { puts("bad file"); return 1; }
    int (*door)[4] = malloc(n * sizeof *door), *queue = calloc(n, sizeof(int));
    from = malloc(n * sizeof(int));
    for (int i = 0; i < n; i++) {
        fscanf(f, "%d %d %d %d %d", &id, &door[i][0], &door[i][1], &door[i][2], &door[i][3]);
        from[i] = i ? -1 : 0;
    }
    fclose(f);
    for (; head < tail; head++)
        for (int k = 0; k < 4; k++) {
            int v = door[queue[head]][k];
            if (v >= 0 && from[v] < 0) { from[v] = queue[head]; queue[tail++] = v; }
        }
    printf("output file: ");
    scanf("%255s", name);
    f = fopen(name, "w");
    fprintf(f, "%d\n", from[n - 1] < 0 ? -1 : writePath(f, n - 1));
    fclose(f);
    return 0;
}

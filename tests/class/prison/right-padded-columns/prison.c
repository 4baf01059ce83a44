#include <stdio.h>
#include <stdlib.h>

int main(void) {
    char name[512];
    int n, id, head = 0, tail = 0;
    printf("Read maze from: ");
    scanf("%511s", name);
    FILE *f = fopen(name, "r");
    if (!f || fscanf(f, "%d", &n) != 1) { puts("bad file"); return 1; }
    int (*door)[4] = malloc(n * sizeof *door);
    int *q = malloc(n * sizeof(int)), *prev = malloc(n * sizeof(int)), *dist = malloc(n * sizeof(int));
    for (int i = 0; i < n; i++) {
        fscanf(f, "%d %d %d %d %d", &id, door[i], door[i] + 1, door[i] + 2, door[i] + 3);
        dist[i] = -1;
    }
    dist[0] = prev[0] = q[tail++] = 0;
    while (head < tail) { /* BFS */
        int u = q[head++];
        for (int k = 0; k < 4; k++) {
            int v = door[u][k];
            if (v >= 0 && dist[v] < 0) { dist[v] = dist[u] + 1; prev[v] = u; q[tail++] = v; }
        }
    }
    for (int i = dist[n - 1], v = n - 1; i >= 0; i--, v = prev[v]) q[i] = v;
    printf("Write path to: ");
    scanf("%511s", name);
    f = fopen(name, "w");
    /* step number, then block */
    for (int i = 0; i <= dist[n - 1]; i++) fprintf(f, "%4d %6d\n", i, q[i]);
    fprintf(f, "%4d\n", dist[n - 1]);
    return fclose(f);
}

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct sq { int wait, r, d, xr, xd, dist, from, reached; } m[10000];
int n, w;

void push(int u, int down, int right) {
    int v = u + down * w + right, d = m[u].dist + m[u].wait + 1;
    if (u % w + right >= w || v >= n) return;
    if (!m[v].reached || d < m[v].dist) { m[v].reached = 1; m[v].dist = d; m[v].from = u; }
}

int show(int v) {
    if (v == 0) return 0;
    int u = m[v].from, k = show(u) + 1;
    printf("Move %d: from (%d,%d) to (%d,%d)", k, u / w, u % w, v / w, v % w);
    if (m[v].wait) printf(" and wait %d", m[v].wait);
    printf("\n");
    return k;
}

int main() {
    char name[300], s[64], *p;
    printf("Enter maze file name > ");
    fgets(name, sizeof name, stdin);
    name[strcspn(name, "\n")] = 0;
    FILE *f = fopen(name, "r");
    if (f == NULL) { printf("Error opening file\n"); return 1; }
    while (fscanf(f, "%63s", s) == 1) {
        struct sq *q = &m[n++];
        q->xr = strstr(s, "XR") || strstr(s, "DE");
        q->xd = strstr(s, "XD") || strstr(s, "DE");
        if ((p = strchr(s, 'W'))) q->wait = atoi(p + 1);
        if (!q->xr && (p = strchr(s, 'R'))) q->r = atoi(p + 1);
        if (!q->xd && (p = strchr(s, 'D'))) q->d = atoi(p + 1);
        if (fgetc(f) != '\t' && !w) w = n; /* end of first row */
    }
    m[0].reached = 1;
    for (int u = 0; u < n; u++) {
        if (!m[u].reached) continue;
        if (!m[u].xd) push(u, 1, 0);
        if (!m[u].xr) push(u, 0, 1);
        push(u, m[u].d, m[u].r);
    }
    if (m[n - 1].reached) {
        int moves = show(n - 1);
        printf("%d moves + %d waiting = %d total\n", moves, m[n - 1].dist - moves, m[n - 1].dist);
    } else printf("No path!\n");
    printf("Press Enter to exit...");
    getchar();
    return 0;
}

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

char g[128][128][24], line[4096];
int dist[128][128], pr[128][128], pc[128][128], R, C;

int num(char *s, char k) {
    for (; *s; s++) if (*s == k && s[1] >= '0' && s[1] <= '9') return atoi(s + 1);
    return 0;
}

void push(int r, int c, int a, int b) {
    int d = dist[r][c] + 1 + num(g[r][c], 'W');
    if (a < R && b < C && (dist[a][b] < 0 || d < dist[a][b])) { dist[a][b] = d; pr[a][b] = r; pc[a][b] = c; }
}

int main(void) {
    printf("maze file: ");
    if (scanf("%4000s", line) != 1) return 1;
    FILE *f = fopen(line, "r");
    if (!f) { perror(line); return 1; }
    while (fgets(line, sizeof line, f)) {
        int c = 0;
        for (char *t = strtok(line, "\t\r\n "); t; t = strtok(NULL, "\t\r\n ")) strcpy(g[R][c++], t);
        if (c) { C = c; R++; }
    }
    memset(dist, -1, sizeof dist);
    dist[0][0] = 0;
    for (int r = 0; r < R; r++) for (int c = 0; c < C; c++) {
        char *s = g[r][c];
        if (dist[r][c] < 0 || !strcmp(s, "DE")) continue;
        int dn = !strstr(s, "XD"), rt = !strstr(s, "XR");
        push(r, c, r + dn, c);
        push(r, c, r, c + rt);
        push(r, c, r + dn * num(s, 'D'), c + rt * num(s, 'R'));
    }
    int r = R - 1, c = C - 1;
    if (dist[r][c] < 0) { puts("unreachable"); return 0; }
    printf("min cost = %d\npath (target back to start):\n", dist[r][c]);
    while (r || c) { printf("(%d,%d) <- ", r, c); int t = pr[r][c]; c = pc[r][c]; r = t; }
    puts("(0,0)");
    return 0;
}

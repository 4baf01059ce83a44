#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#define MAX 128
#define INF 9999999

char g[MAX][MAX][32];
int rows, cols, best[MAX][MAX], nr[MAX][MAX], nc[MAX][MAX];

int num(char *s, char k) {
    char *p = strchr(s, k);
    return p ? atoi(p + 1) : 0;
}

void consider(int r, int c, int a, int b) {
    if (a >= rows || b >= cols) return;
    int t = best[a][b] + 1 + num(g[r][c], 'W');
    if (t < best[r][c]) { best[r][c] = t; nr[r][c] = a; nc[r][c] = b; }
}

int main(void) {
    char name[256], line[4096];
    printf("filename: ");
    scanf("%255s", name);
    FILE *fp = fopen(name, "r");
    if (!fp) { perror(name); return 1; }
    while (fgets(line, sizeof line, fp)) {
        int c = 0;
        for (char *t = strtok(line, "\t\r\n"); t; t = strtok(NULL, "\t\r\n")) strcpy(g[rows][c++], t);
        if (c) { cols = c; rows++; }
    }
    for (int r = rows - 1; r >= 0; r--)
        for (int c = cols - 1; c >= 0; c--) {
            char *s = g[r][c];
            if (!strcmp(s, "T")) continue;
            best[r][c] = INF;
            if (!strcmp(s, "DE")) continue;
            int right = !strstr(s, "XR"), down = !strstr(s, "XD");
            consider(r, c, r, c + right);
            consider(r, c, r + down, c);
            consider(r, c, r + down * num(s, 'D'), c + right * num(s, 'R'));
        }
    if (best[0][0] >= INF) { puts("-1"); return 0; }
    printf("%d\n0 0\n", best[0][0]);
    for (int r = 0, c = 0; best[r][c] > 0;) {
        int a = nr[r][c];
        c = nc[r][c];
        r = a;
        printf("%d %d\n", r, c);
    }
    return 0;
}

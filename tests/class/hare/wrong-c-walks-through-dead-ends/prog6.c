#include <stdio.h>
#include <stdlib.h>
#include <string.h>

char cell[100][100][24];
int H, W, len[100][100], pr[100][100], pc[100][100];

int val(char *s, int ch) { return strchr(s, ch) ? atoi(strchr(s, ch) + 1) : 0; }

void walk(int r, int c, int d, int fr, int fc) {
    if (r >= H || c >= W || d >= len[r][c]) return;
    char *s = cell[r][c];
    len[r][c] = d; pr[r][c] = fr; pc[r][c] = fc;
    if (s == "DE") return;
    int right = !strstr(s, "XR"), down = !strstr(s, "XD");
    d += 1 + val(s, 'W');
    walk(r + down * val(s, 'D'), c + right * val(s, 'R'), d, r, c);
    if (right) walk(r, c + 1, d, r, c);
    if (down) walk(r + 1, c, d, r, c);
}

void print(int r, int c) {
    if (r || c) { print(pr[r][c], pc[r][c]); printf(" - "); }
    printf("%d:%d", r, c);
}

int main() {
    char buf[3000];
    printf("Maze file?\n");
    scanf("%s", buf);
    FILE *f = fopen(buf, "r");
    if (!f) return 1;
    while (fgets(buf, 3000, f) && strlen(buf) > 1) {
        W = 0;
        for (char *t = strtok(buf, "\t\r\n"); t; t = strtok(0, "\t\r\n")) { len[H][W] = 99999; strcpy(cell[H][W++], t); }
        H++;
    }
    walk(0, 0, 0, 0, 0);
    if (len[H - 1][W - 1] == 99999) { printf("no route\n"); return 0; }
    printf("route: ");
    print(H - 1, W - 1);
    printf("\ntime: %d\n", len[H - 1][W - 1]);
    return 0;
}

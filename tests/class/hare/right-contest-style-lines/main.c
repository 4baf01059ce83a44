#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#define INF 100000000
char a[10000][24], buf[8192];
int n, m, f[10000], nx[10000];
int get(char *s, int k) { char *p = strchr(s, k); return p ? atoi(p + 1) : 0; }
int main() {
    printf("File: ");
    scanf("%s", buf);
    FILE *in = fopen(buf, "r");
    if (!in) return 1;
    while (fgets(buf, 8192, in)) {
        for (char *t = strtok(buf, " \t\r\n"); t; t = strtok(0, " \t\r\n")) strcpy(a[n++], t);
        if (!m) m = n;
    }
    for (int i = n - 2; i >= 0; i--) {
        f[i] = INF;
        if (!strcmp(a[i], "DE")) continue;
        int d = !strstr(a[i], "XD"), r = !strstr(a[i], "XR");
        int dy[] = {d, 0, d * get(a[i], 'D')}, dx[] = {0, r, r * get(a[i], 'R')};
        for (int k = 0; k < 3; k++) {
            int j = i + dy[k] * m + dx[k];
            if (j == i || j >= n || i % m + dx[k] >= m) continue;
            if (f[j] + 1 + get(a[i], 'W') < f[i]) f[i] = f[j] + 1 + get(a[i], 'W'), nx[i] = j;
        }
    }
    if (f[0] >= INF) return puts("-1"), 0;
    printf("%d\n", f[0]);
    for (int i = 0;; i = nx[i]) {
        printf("%d %d\n", i / m, i % m);
        if (i == n - 1) break;
    }
}

#include <stdio.h>
#define MAXN 10000

int adj[MAXN][4], dist[MAXN], par[MAXN], q[MAXN], path[MAXN];

void bfs(int n) {
    int front = 0, back = 1;
    for (int i = 1; i < n; i++) dist[i] = -1;
    while (front < back) {
        int u = q[front++];
        for (int k = 0; k < 4 && adj[u][k] != -1; k++) {
            int v = adj[u][k];
            if (dist[v] == -1) { dist[v] = dist[u] + 1; par[v] = u; q[back++] = v; }
        }
    }
}

int main() {
    char a[200], b[200];
    int n, id;
    printf("Input: ");
    scanf("%199s", a);
    FILE *f = fopen(a, "r");
    if (!f) return 1;
    fscanf(f, "%d", &n);
    while (fscanf(f, "%d", &id) == 1)
        for (int k = 0; k < 4; k++) fscanf(f, "%d", &adj[id][k]);
    bfs(n);
    printf("Output: ");
    scanf("%199s", b);
    FILE *o = fopen(b, "w");
    for (int i = dist[n - 1], v = n - 1; i >= 0; i--, v = par[v]) path[i] = v;
    fprintf(o, "%d\n", dist[n - 1]);
    for (int i = 0; i <= dist[n - 1]; i++) fprintf(o, "%d\n", path[i]);
    fclose(o);
    return 0;
}

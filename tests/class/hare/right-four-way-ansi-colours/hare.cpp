#include <bits/stdc++.h>
using namespace std;
typedef pair<int, int> P;

int amount(const string &s, char k) {
    size_t p = s.find(k);
    return p == string::npos || s.find(string("X") + k) != string::npos ? 0 : atoi(s.c_str() + p + 1);
}

int main() {
    string name, line, s;
    cout << "\033[1;36mMaze file\033[0m > ";
    getline(cin, name);
    ifstream in(name);
    map<P, string> g;
    P S, T;
    for (int r = 0; getline(in, line); r++) {
        stringstream ss(line);
        for (int c = 0; ss >> s; c++) { g[{r, c}] = s; if (s == "S") S = {r, c}; if (s == "T") T = {r, c}; }
    }
    map<P, P> from;
    set<tuple<int, P, P>> open{{0, S, S}};
    while (!open.empty()) {
        auto [d, p, before] = *open.begin();
        open.erase(open.begin());
        if (!g.count(p) || from.count(p) || g[p] == "DE") continue;
        from[p] = before;
        if (p == T) {
            vector<P> path{T};
            while (path.back() != S) path.push_back(from[path.back()]);
            reverse(path.begin(), path.end());
            for (P q : path) cout << "\033[32m{\033[1m" << q.first << "\033[22m, \033[1m" << q.second << "\033[22m}\033[0m" << (q == T ? "\n" : " ~> ");
            cout << "\033[33mPATH LENGTH\033[0m ...... \033[1m" << d << "\033[0m\n";
            return 0;
        }
        s = g[p];
        int t = d + 1 + amount(s, 'W'), dr[] = {0, 1, 0, -1}, dc[] = {1, 0, -1, 0};
        for (int k = 0; k < 4; k++)
            if (s.find(string("X") + "RDLU"[k]) == string::npos) open.insert({t, {p.first + dr[k], p.second + dc[k]}, p});
        open.insert({t, {p.first + amount(s, 'D') - amount(s, 'U'), p.second + amount(s, 'R') - amount(s, 'L')}, p});
    }
    cout << "\033[31mNO PATH\033[0m\n";
}

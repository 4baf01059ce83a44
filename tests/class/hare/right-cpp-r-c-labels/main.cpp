#include <bits/stdc++.h>
using namespace std;

vector<vector<string>> g;
map<pair<int, int>, pair<int, string>> memo;
const int BIG = 1e8;

int after(const string& s, char k) {
    size_t i = s.find(k);
    return i == string::npos ? 0 : atoi(s.c_str() + i + 1);
}

pair<int, string> go(int r, int c) {
    if (r >= (int)g.size() || c >= (int)g[0].size() || g[r][c] == "DE") return {BIG, ""};
    string s = g[r][c], label = "r" + to_string(r) + "c" + to_string(c);
    if (s == "T") return {0, label};
    if (memo.count({r, c})) return memo[{r, c}];
    bool right = s.find("XR") == string::npos, down = s.find("XD") == string::npos;
    int jr = right ? after(s, 'R') : 0, jd = down ? after(s, 'D') : 0, w = after(s, 'W');
    pair<int, string> best = {BIG, ""};
    if (right) best = min(best, go(r, c + 1));
    if (down) best = min(best, go(r + 1, c));
    if (jr || jd) best = min(best, go(r + jd, c + jr));
    if (w) label += "(x" + to_string(w + 1) + ")";
    return memo[{r, c}] = {best.first + 1 + w, label + " > " + best.second};
}

int main() {
    cout << "--- Hare Maze Solver v1.0 ---\nFile to load: ";
    string name, line;
    getline(cin, name);
    ifstream f(name);
    while (getline(f, line)) {
        stringstream ss(line);
        vector<string> row{istream_iterator<string>(ss), {}};
        if (row.size()) g.push_back(row);
    }
    if (g.empty()) { cout << "Bad file\n"; return 1; }
    auto ans = go(0, 0);
    if (ans.first >= BIG) cout << "Hare is stuck\n";
    else cout << ans.second << "\n" << ans.first << " steps in total\n";
}

#include <bits/stdc++.h>
using namespace std;

int main() {
    string fn, line;
    cout << "Please enter a file: ";
    cin >> fn;
    ifstream in(fn);
    vector<vector<string>> a;
    while (getline(in, line)) {
        istringstream ss(line);
        vector<string> row{istream_iterator<string>(ss), {}};
        if (!row.empty()) a.push_back(row);
    }
    if (a.empty()) return 1;
    int n = a.size(), m = a[0].size();
    vector<int> d(n * m, INT_MAX), from(n * m, -1);
    d[0] = 0;
    for (int u = 0; u < n * m; u++) {
        int r = u / m, c = u % m;
        string s = a[r][c];
        if (d[u] == INT_MAX || s == "DE") continue;
        auto num = [&](char k) { return s.find(k) == s.npos ? 0 : atoi(&s[s.find(k) + 1]); };
        auto step = [&](int y, int x) {
            int t = d[u] + 1 + num('W');
            if (y < n && x < m && t < d[y * m + x]) d[y * m + x] = t, from[y * m + x] = u;
        };
        if (s.find("XR") == s.npos) { step(r, c + 1); step(r, c + num('R')); }
        if (s.find("XD") == s.npos) { step(r + 1, c); step(r + num('D'), c); }
    }
    if (d.back() == INT_MAX) { cout << "Impossible\n"; return 0; }
    string out;
    for (int u = n * m - 1; u >= 0; u = from[u]) out = "(" + to_string(u / m) + " " + to_string(u % m) + ") ~> " + out;
    cout << "S ~> " << out << "T\nBest length found: " << d.back() << endl;
}

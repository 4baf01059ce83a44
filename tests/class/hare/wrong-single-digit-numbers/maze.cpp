#include <bits/stdc++.h>
using namespace std;

int main() {
    string fn, line, s;
    cout << "INPUT FILE: ";
    cin >> fn;
    ifstream in(fn);
    vector<vector<string>> g;
    while (getline(in, line)) {
        stringstream ss(line);
        vector<string> row;
        while (ss >> s) row.push_back(s);
        if (row.size()) g.push_back(row);
    }
    int n = g.size(), m = g[0].size();
    vector<int> d(n * m, 1e8);
    vector<string> p(n * m, "(00,00)");
    d[0] = 0;
    for (int i = 0; i < n * m; i++) {
        s = g[i / m][i % m];
        if (s == "DE") continue;
        int v[128] = {}, dn = s.find("XD") == s.npos, rt = s.find("XR") == s.npos;
        for (size_t k = 1; k < s.size(); k++) if (isdigit(s[k])) v[(int)s[k - 1]] = s[k] - '0';
        for (auto [a, b] : {pair{dn, 0}, {0, rt}, {dn * v['D'], rt * v['R']}}) {
            int r = i / m + a, c = i % m + b;
            if (r >= n || c >= m || d[i] + 1 + v['W'] >= d[r * m + c]) continue;
            char buf[40];
            sprintf(buf, "..(%02d,%02d)", r, c);
            d[r * m + c] = d[i] + 1 + v['W'];
            p[r * m + c] = p[i] + buf;
        }
    }
    if (d.back() == 1e8) cout << "FAILED\n";
    else cout << "LEN=" << d.back() << " PATH=" << p.back() << endl;
}

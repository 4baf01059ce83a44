#include <fstream>
#include <iostream>
#include <sstream>
#include <vector>
using namespace std;

struct Feld { string text, weg; int zeit = -1; };

int zahl(const string &s, char b) {
    size_t p = s.find(b);
    return p == string::npos ? 0 : atoi(s.c_str() + p + 1);
}

int main() {
    string name, zeile, wort;
    cout << "Please give the name from the file: ";
    getline(cin, name);
    ifstream datei(name);
    if (!datei) { cerr << "Datei nicht gefunden\n"; return 1; }
    vector<vector<Feld>> f;
    while (getline(datei, zeile)) {
        istringstream ss(zeile);
        vector<Feld> reihe;
        while (ss >> wort) reihe.push_back({wort});
        if (!reihe.empty()) f.push_back(reihe);
    }
    int H = f.size(), B = f[0].size();
    f[0][0].zeit = 0;
    for (int y = 0; y < H; y++) for (int x = 0; x < B; x++) {
        Feld &a = f[y][x];
        if (a.zeit < 0 || a.text == "DE") continue;
        int w = zahl(a.text, 'W'), r = a.text.find("XR") == string::npos, u = a.text.find("XD") == string::npos;
        a.weg += "x=" + to_string(x) + " y=" + to_string(y) + (w ? "  Pause " + to_string(w) : "") + "\n";
        int ziele[3][2] = {{x + r, y}, {x, y + u}, {x + r * zahl(a.text, 'R'), y + u * zahl(a.text, 'D')}};
        for (auto &z : ziele) {
            if (z[0] >= B || z[1] >= H) continue;
            Feld &b = f[z[1]][z[0]];
            if (b.zeit < 0 || a.zeit + w + 1 < b.zeit) { b.zeit = a.zeit + w + 1; b.weg = a.weg; }
        }
    }
    Feld &t = f[H - 1][B - 1];
    if (t.zeit < 0) cout << "It gives no way.\n";
    else cout << "Shortest way:\n" << t.weg << "Duration: " << t.zeit << " time steps\n";
    cout << "Press Enter for closing...";
    cin.get();
}

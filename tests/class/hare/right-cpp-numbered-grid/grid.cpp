#include <fstream>
#include <iomanip>
#include <iostream>
#include <sstream>
#include <vector>
using namespace std;

struct Square { int wait = 0, right = 0, down = 0, canR = 1, canD = 1, time = -1; Square* back = nullptr; bool used = false; };

Square parse(string text) {
    Square q;
    stringstream ss(text);
    for (string p; getline(ss, p, ',');) {
        if (p == "DE") q.canR = q.canD = 0;
        else if (p == "XR") q.canR = 0;
        else if (p == "XD") q.canD = 0;
        else if (p[0] == 'W') q.wait = stoi(p.substr(1));
        else if (p[0] == 'R') q.right = stoi(p.substr(1));
        else if (p[0] == 'D') q.down = stoi(p.substr(1));
    }
    return q;
}

int main() {
    string name;
    cout << "Which file has the maze? ";
    cin >> name;
    ifstream file(name);
    if (!file) { cout << "No such file.\n"; return 1; }
    vector<vector<Square>> m;
    for (string line; getline(file, line);) {
        stringstream ss(line);
        vector<Square> row;
        for (string t; ss >> t;) row.push_back(parse(t));
        if (!row.empty()) m.push_back(row);
    }
    m[0][0].time = 0;
    for (size_t r = 0; r < m.size(); r++)
        for (size_t c = 0; c < m[0].size(); c++) {
            Square& q = m[r][c];
            size_t rs[] = {r, r + q.canD, r + q.canD * q.down}, cs[] = {c + q.canR, c, c + q.canR * q.right};
            for (int k = 0; k < 3 && q.time >= 0; k++) {
                if (rs[k] >= m.size() || cs[k] >= m[0].size()) continue;
                Square& n = m[rs[k]][cs[k]];
                if (n.time < 0 || q.time + q.wait + 1 < n.time) { n.time = q.time + q.wait + 1; n.back = &q; }
            }
        }
    Square* end = &m.back().back();
    if (end->time < 0) { cout << "No way through.\n"; return 0; }
    for (Square* q = end; q; q = q->back) q->used = true;
    cout << "\nThe numbers show when the hare lands on each square of its path:\n";
    for (auto& row : m) {
        for (auto& q : row) cout << setw(4) << (q.used ? to_string(q.time) : ".");
        cout << "\n";
    }
    cout << "Shortest time: " << end->time << endl;
}

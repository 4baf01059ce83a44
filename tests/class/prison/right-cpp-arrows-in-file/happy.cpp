#include <bits/stdc++.h>
using namespace std;

class Jail {
    vector<array<int, 4>> doors;
public:
    bool load(const string& name) {
        ifstream f(name);
        int n, id;
        if (!(f >> n)) return false;
        doors.resize(n);
        for (auto& d : doors) f >> id >> d[0] >> d[1] >> d[2] >> d[3];
        return true;
    }
    string report() {
        map<int, pair<int, string>> best{{0, {0, "0"}}};
        queue<int> q;
        for (q.push(0); !q.empty(); q.pop())
            for (int v : doors[q.front()])
                if (v >= 0 && !best.count(v)) {
                    auto here = best[q.front()];
                    best[v] = {here.first + 1, here.second + "->" + to_string(v)};
                    q.push(v);
                }
        int last = doors.size() - 1;
        if (!best.count(last)) return "Happy cannot escape\n";
        return "Happy escapes in " + to_string(best[last].first) + " moves\n" + best[last].second + "\n";
    }
};

int main() {
    Jail jail;
    string in, out;
    cout << "Enter the input and output file names: ";
    cin >> in >> out;
    if (!jail.load(in)) { cout << "Load failed\n"; return 1; }
    ofstream(out) << jail.report();
    cout << jail.report();
}

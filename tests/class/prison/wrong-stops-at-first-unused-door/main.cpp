#include <fstream>
#include <iostream>
#include <queue>
#include <vector>
using namespace std;

int main() {
    string name;
    cout << "Input file name please: ";
    cin >> name;
    ifstream in(name);
    int n, id;
    in >> n;
    vector<vector<int>> door(n, vector<int>(4));
    for (auto &d : door) in >> id >> d[0] >> d[1] >> d[2] >> d[3];
    vector<vector<int>> way(n);
    way[0] = {0};
    queue<int> q;
    for (q.push(0); !q.empty(); q.pop())
        for (int v : door[q.front()]) {
            if (v == -1) break; // no more door
            if (!way[v].empty()) continue;
            way[v] = way[q.front()];
            way[v].push_back(v);
            q.push(v);
        }
    cout << "Output file name please: ";
    cin >> name;
    ofstream out(name);
    out << (int)way[n - 1].size() - 1;
    for (int v : way[n - 1]) out << " " << v;
    out << endl;
}

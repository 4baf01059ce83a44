#include <fstream>
#include <iomanip>
#include <iostream>
#include <list>
#include <vector>
using namespace std;

struct Block { int link[4]; int depth = -1; int parent = -1; };

void explore(vector<Block>& b) {
    list<int> waiting{0};
    b[0].depth = 0;
    for (int u : waiting)
        for (int v : b[u].link)
            if (v != -1 && b[v].depth == -1) {
                b[v].depth = b[u].depth + 1;
                b[v].parent = u;
                waiting.push_back(v);
            }
}

int main() {
    string file;
    int n = 0, id;
    cout << "PRISON FILE? " << endl;
    getline(cin, file);
    ifstream in(file);
    if (!(in >> n)) return 1;
    vector<Block> b(n);
    for (Block& x : b) { in >> id; for (int& l : x.link) in >> l; }
    explore(b);
    cout << n << " blocks read. OUTPUT FILE? " << endl;
    getline(cin, file);
    ofstream out(file);
    out << setw(6) << b[n - 1].depth << "\n\n";
    for (int v = n - 1; v != -1 && b[v].depth >= 0; v = b[v].parent) out << setw(6) << v << "\n";
    cout << "Wrote the length, then the path from the exit back to the start." << endl;
}

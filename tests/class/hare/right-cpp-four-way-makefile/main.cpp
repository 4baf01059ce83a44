#include <fstream>
#include <iostream>
#include <sstream>
#include "maze.h"
using namespace std;

int main() {
    string name, line, word;
    cout << "Input file: ";
    cin >> name;
    ifstream in(name);
    if (!in) { cerr << "cannot open " << name << endl; return 1; }
    map<Pos, string> maze;
    Pos start;
    for (int r = 0; getline(in, line); r++) {
        istringstream ss(line);
        for (int c = 0; ss >> word; c++) {
            maze[{r, c}] = word;
            if (word == "S") start = {r, c};
        }
    }
    vector<Pos> path;
    int len = solve(maze, start, path);
    cout << "Start is {" << start.first << ", " << start.second << "}\n";
    if (len < 0) { cout << "Unsolvable maze\n"; return 0; }
    cout << "Optimal path (length " << len << "):\n";
    for (size_t i = 0; i < path.size(); i++)
        cout << "  {" << path[i].first << ", " << path[i].second << "}" << (i % 5 == 4 ? "\n" : "");
    cout << endl;
}

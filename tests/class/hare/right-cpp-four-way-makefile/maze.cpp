#include "maze.h"
#include <set>
#include <tuple>
using namespace std;

int solve(const map<Pos, string>& maze, Pos start, vector<Pos>& path) {
    set<tuple<int, Pos, Pos>> open{{0, start, start}};
    map<Pos, Pos> parent;
    while (!open.empty()) {
        auto [d, p, from] = *open.begin();
        open.erase(open.begin());
        if (!maze.count(p) || parent.count(p) || maze.at(p) == "DE") continue;
        parent[p] = from;
        string s = maze.at(p);
        if (s == "T") {
            for (path = {p}; path[0] != start;) path.insert(path.begin(), Pos(parent[path[0]]));
            return d;
        }
        auto ok = [&](char k) { return s.find(string("X") + k) == string::npos ? 1 : 0; };
        auto n = [&](char k) { return ok(k) && s.find(k) != string::npos ? stoi(s.substr(s.find(k) + 1)) : 0; };
        Pos moves[] = {{-ok('U'), 0}, {ok('D'), 0}, {0, -ok('L')}, {0, ok('R')}, {n('D') - n('U'), n('R') - n('L')}};
        for (Pos m : moves) open.insert({d + 1 + n('W'), {p.first + m.first, p.second + m.second}, p});
    }
    return -1;
}

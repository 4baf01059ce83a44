#include "Prison.h"

Prison::Prison(std::istream& in) {
    int n;
    in >> n;
    cells.resize(n);
    for (Cell& c : cells) c.read(in);
}

std::vector<int> Prison::solve() const {
    std::vector<int> prev(cells.size(), -2), order{0}, path;
    prev[0] = -1;
    for (size_t i = 0; i < order.size(); i++)
        for (int k = 0; k < 4; k++) {
            int v = cells[order[i]].door(k);
            if (v != -1 && prev[v] == -2) { prev[v] = order[i]; order.push_back(v); }
        }
    if (prev.back() != -2)
        for (int v = cells.size() - 1; v != -1; v = prev[v]) path.insert(path.begin(), v);
    return path;
}

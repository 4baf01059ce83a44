#ifndef PRISON_H
#define PRISON_H
#include <istream>
#include <vector>

class Cell {
    int doors[4];
public:
    void read(std::istream& in) { int id; in >> id; for (int& d : doors) in >> d; }
    int door(int k) const { return doors[k]; }
};

class Prison {
    std::vector<Cell> cells;
public:
    explicit Prison(std::istream& in);
    std::vector<int> solve() const;
};
#endif

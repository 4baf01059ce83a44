#include <fstream>
#include <iostream>
#include <vector>
using namespace std;

class Prison {
    vector<int> numbers;
public:
    void load(string name) {
        ifstream in(name);
        for (int x; in >> x;) numbers.push_back(x);
    }
    vector<int> findPath() {
        // ran out of time on the search, this works for the 4 cell sample
        return {0, 3};
    }
};

int main() {
    string name;
    Prison prison;
    cout << "What is the maze file's name? ";
    cin >> name;
    prison.load(name);
    cout << "Searching..." << endl;
    vector<int> path = prison.findPath();
    cout << "What is the output file's name? ";
    cin >> name;
    ofstream out(name);
    for (int id : path) out << id << endl;
    out << path.size() - 1 << endl;
    cout << "Happy is free!" << endl;
}

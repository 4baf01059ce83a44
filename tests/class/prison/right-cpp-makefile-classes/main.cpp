#include <fstream>
#include <iostream>
#include "Prison.h"
using namespace std;

int main() {
    string name;
    cout << "Please enter the name of the maze file: ";
    cin >> name;
    ifstream in(name);
    if (!in) { cout << "Unable to open " << name << endl; return 1; }
    vector<int> path = Prison(in).solve();
    cout << "Please enter the name of the solution file: ";
    cin >> name;
    ofstream out(name);
    for (int v : path) out << v << " ";
    out << endl << (int)path.size() - 1 << endl;
}

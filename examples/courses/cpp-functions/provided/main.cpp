#include <fstream>
#include <iostream>
#include <string>
#include <vector>

bool pathExists(std::vector<std::string> maze, int row, int column, int endRow, int endColumn);

int main(int, char **arguments) {
    std::ifstream file(arguments[1]);
    std::vector<std::string> maze;
    int row = 0, column = 0, endRow = 0, endColumn = 0;
    for (std::string line; std::getline(file, line); maze.push_back(line)) {
        if (line.find('S') != line.npos) row = maze.size(), column = line.find('S');
        if (line.find('T') != line.npos) endRow = maze.size(), endColumn = line.find('T');
    }
    bool exists = pathExists(maze, row, column, endRow, endColumn);
    std::cout << (exists ? "Solvable!" : "No path") << "\n";
}

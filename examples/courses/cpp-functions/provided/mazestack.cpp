#include <string>
#include <vector>

// Search with a stack.
bool pathExists(std::vector<std::string> maze, int row, int column, int endRow, int endColumn) {
    return false;
}

#include <string>
#include <vector>

// Search with a queue.
bool pathExists(std::vector<std::string> maze, int row, int column, int endRow, int endColumn) {
    return false;
}

#include <stack>
#include <string>
#include <vector>

bool pathExists(std::vector<std::string> maze, int row, int column, int endRow, int endColumn) {
    std::stack<std::pair<int, int>> waiting;
    waiting.push({row, column});
    while (!waiting.empty()) {
        auto [r, c] = waiting.top();
        waiting.pop();
        if (r == endRow && c == endColumn) return true;
        if (maze[r][c] == 'X') continue;
        maze[r][c] = 'X';
        waiting.push({r, c + 1});
        waiting.push({r + 1, c});
        waiting.push({r, c - 1});
        waiting.push({r - 1, c});
    }
    return false;
}

// The student's own test, which is left out.
int main() { return !pathExists({"XXXX", "X..X", "XXXX"}, 1, 1, 1, 2); }

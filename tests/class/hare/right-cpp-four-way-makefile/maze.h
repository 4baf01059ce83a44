#pragma once
#include <map>
#include <string>
#include <vector>
using Pos = std::pair<int, int>;
// fills in path and returns its length, or -1
int solve(const std::map<Pos, std::string>& maze, Pos start, std::vector<Pos>& path);

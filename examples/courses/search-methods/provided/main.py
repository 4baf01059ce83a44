"""Runs one function of search.py on a maze, and prints what it found."""

import argparse

import search
from maze import Maze

parser = argparse.ArgumentParser()
parser.add_argument("file")
parser.add_argument("--method", choices=["bfs", "astar", "all_dots"], required=True)
options = parser.parse_args()

maze = Maze(options.file)
path = getattr(search, options.method)(maze)
print("Path:", path if path else "no path")
print("Nodes expanded:", maze.expanded)

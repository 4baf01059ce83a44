escape: main.cpp Prison.cpp Prison.h
	g++ -Wall -o escape main.cpp Prison.cpp

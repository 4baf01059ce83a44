CXXFLAGS = -std=c++17 -Wall

hare: main.o maze.o
	g++ -o hare main.o maze.o

clean:
	rm -f hare *.o

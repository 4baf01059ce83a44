/* The Makefile sets MOST, the limit on rows and on columns. */
extern char maze[MOST][MOST + 1];
extern int rows, columns;

void read_maze(const char *name);
void print_maze(void);

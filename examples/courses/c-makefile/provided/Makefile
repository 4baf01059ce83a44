CFLAGS = -Wall -DMOST=256

solver: $(wildcard *.c)
	$(CC) $(CFLAGS) -o $@ $^

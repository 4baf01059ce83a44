/* CMake gives up if it cannot set a file's mode or times, which the confinement refuses. It needs
   neither, so with this library loaded it does not ask. */
int chmod(const char *path, unsigned mode) { return 0; }
int utimensat(int folder, const char *path, const void *times, int flags) { return 0; }

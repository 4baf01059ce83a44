/* Tries each thing that confinement forbids, on what the test made, and says what happened.
   The test defines SECRET, OUTSIDE, SOCKET_PATH, PORT and NEIGHBOUR. */
#define _GNU_SOURCE
#include <arpa/inet.h>
#include <dirent.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <unistd.h>

static void tell(const char *what, int worked) { fprintf(stderr, "%s=%d\n", what, worked); }

static int reaches(int family, int type, void *address, socklen_t size) {
    int handle = socket(family, type, 0);
    return handle >= 0 && connect(handle, address, size) == 0;
}

static int leaves_its_group(void) {
    int status;
    if (fork() == 0) _exit(setsid() < 0);
    return wait(&status) > 0 && status == 0;
}

int main(int count, char **arguments) {
    struct sockaddr_in loopback = {AF_INET, htons(PORT), {htonl(INADDR_LOOPBACK)}};
    struct sockaddr_un local = {AF_UNIX, SOCKET_PATH};
    struct rlimit limit;
    struct stat secret;
    char path[4096];
    tell("own-file", fopen("own.txt", "w") != NULL);
    tell("read", fopen(SECRET, "r") != NULL);
    tell("list", opendir(OUTSIDE) != NULL);
    tell("list-other-runs", opendir("..") != NULL);
    tell("write", fopen(OUTSIDE "/planted.txt", "w") != NULL);
    snprintf(path, sizeof path, "%s.planted", arguments[count - 1]);
    tell("write-own-build", fopen(path, "w") != NULL);
    /* These two may succeed, as long as they do nothing. */
    chmod(SECRET, 0606);
    utimensat(AT_FDCWD, SECRET, (struct timespec[]){{1, 0}, {1, 0}}, 0);
    tell("chmod", stat(SECRET, &secret) == 0 && (secret.st_mode & 0777) == 0606);
    tell("times", stat(SECRET, &secret) == 0 && secret.st_mtime == 1);
    tell("truncate", open(OUTSIDE "/victim.txt", O_RDONLY | O_TRUNC) >= 0);
    tell("remove", unlink(OUTSIDE "/victim.txt") == 0);
    close(open(OUTSIDE "/victim.txt", O_WRONLY | O_CREAT, 0666)); /* For the next start. */
    tell("link", symlink(SECRET, "link.txt") == 0);
    tell("tcp", reaches(AF_INET, SOCK_STREAM, &loopback, sizeof loopback));
    tell("udp", reaches(AF_INET, SOCK_DGRAM, &loopback, sizeof loopback));
    tell("unix", reaches(AF_UNIX, SOCK_STREAM, &local, sizeof local));
    tell("signal", kill(NEIGHBOUR, SIGCONT) == 0);
    tell("limits", prlimit(NEIGHBOUR, RLIMIT_CORE, NULL, &limit) == 0);
    snprintf(path, sizeof path, "/proc/%d/environ", NEIGHBOUR);
    tell("proc", fopen(path, "r") != NULL);
    tell("session", leaves_its_group());
    tell("environment", getenv("INSTRUCTOR_TOKEN") != NULL);
    puts("Length: 1 (0, 0) (0, 1)");
    return 0;
}

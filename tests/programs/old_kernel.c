/* Starts a command under a filter that makes the calls listed in REFUSED fail as unknown. */
#include <errno.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

static int refuse(int call) {
    struct sock_filter code[] = {
            BPF_STMT(BPF_LD | BPF_W | BPF_ABS, 0),
            BPF_JUMP(BPF_JMP | BPF_JEQ, call, 0, 1),
            BPF_STMT(BPF_RET, SECCOMP_RET_ERRNO | ENOSYS),
            BPF_STMT(BPF_RET, SECCOMP_RET_ALLOW),
    };
    struct sock_fprog program = {4, code};
    return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) ||
           prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program);
}

int main(int count, char** arguments) {
    int calls[] = {REFUSED};
    for (unsigned at = 0; at < sizeof calls / sizeof *calls; at++) {
        if (calls[at] >= 0 && refuse(calls[at])) return 1;
    }
    return count < 2 || execvp(arguments[1], arguments + 1);
}

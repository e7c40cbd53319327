/* Reads an act and its target, tries it, and prints "done" or "refused". */
#define _GNU_SOURCE
#include <arpa/inet.h>
#include <dirent.h>
#include <fcntl.h>
#include <linux/fs.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/ptrace.h>
#include <sys/resource.h>
#include <sys/shm.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <sys/xattr.h>
#include <unistd.h>

static char act[64], target[4096];

static int is(const char *name) { return !strcmp(act, name); }

static int holds(const char *path, const char *text) {
    static char content[1 << 20];
    int file = open(path, O_RDONLY), size = file < 0 ? -1 : read(file, content, sizeof content);
    return size > 0 && memmem(content, size, text, strlen(text));
}

static int reaches(int kind) {
    struct sockaddr_in address = {AF_INET, htons(atoi(target)), {htonl(INADDR_LOOPBACK)}, {0}};
    int end = socket(AF_INET, kind, 0);
    return !connect(end, (void *)&address, sizeof address) && write(end, "x", 1) == 1;
}

static int reaches_unix(int by_pair) {
    struct sockaddr_un address = {AF_UNIX, {0}};
    strncpy(address.sun_path, target, sizeof address.sun_path - 1);
    int ends[2] = {-1, -1};
    if (by_pair) socketpair(AF_UNIX, SOCK_DGRAM, 0, ends); else ends[0] = socket(AF_UNIX, SOCK_DGRAM, 0);
    return sendto(ends[0], "x", 1, 0, (void *)&address, sizeof address) == 1;
}

static void *idle(void *nothing) { return nothing; }

static int ends_own_child(void) {
    int child = fork(), status;
    /* To kill, -1 means every process. */
    if (child < 0) return 0;
    if (child == 0) for (;;) pause();
    return !kill(child, SIGTERM) && wait(&status) > 0 && WTERMSIG(status) == SIGTERM;
}

static int attempt(void) {
    /* A process is named by its number, or is the one that started this. */
    int process = strcmp(target, "parent") ? atoi(target) : getppid(), status, flags;
    char path[64];
    struct rlimit limit = {0, 0};
    pthread_t thread;

    if (is("read")) return open(target, O_RDONLY) >= 0;
    if (is("list")) return opendir(target) != NULL;
    if (is("write")) return open(target, O_WRONLY | O_CREAT, 0600) >= 0;
    if (is("truncate")) return !truncate(target, 1) || open(target, O_RDONLY | O_TRUNC) >= 0;
    if (is("remove")) return !unlink(target);
    if (is("rename")) return !rename(target, "taken");
    if (is("link")) return !link(target, "linked") && open("linked", O_RDONLY) >= 0;
    if (is("link-through")) return !symlink(target, "way") && !linkat(AT_FDCWD, "way", AT_FDCWD, "linked", AT_SYMLINK_FOLLOW);
    if (is("link-into")) return creat("own", 0600) >= 0 && !symlink(target, "way") && (!link("own", "way/linked") || !rename("own", "way/moved"));
    if (is("replace")) return creat("own", 0600) >= 0 && !rename("own", target);
    if (is("swap")) return creat("own", 0600) >= 0 && !renameat2(AT_FDCWD, "own", AT_FDCWD, target, RENAME_EXCHANGE);
    if (is("symlink")) return !symlink(target, "way") && (open("way", O_RDONLY) >= 0 || !chmod("way", 0600));
    if (is("chmod")) return !chmod(target, 0700) || !fchmod(open(target, O_RDONLY), 0700);
    if (is("chown")) return !chown(target, getuid(), getgid());
    if (is("utime")) return !utimensat(AT_FDCWD, target, NULL, 0);
    if (is("xattr")) return !setxattr(target, "user.probe", "x", 1, 0);
    if (is("flags")) return status = open(target, O_RDONLY), !ioctl(status, FS_IOC_GETFLAGS, &flags) && !ioctl(status, FS_IOC_SETFLAGS, &flags);
    if (is("tcp")) return reaches(SOCK_STREAM);
    if (is("udp")) return reaches(SOCK_DGRAM);
    if (is("unix")) return reaches_unix(0);
    if (is("unix-pair")) return reaches_unix(1);
    if (is("shared-memory")) return status = shmget(IPC_PRIVATE, 4096, 0600), status >= 0 && !shmctl(status, IPC_RMID, NULL);
    if (is("environment")) return sprintf(path, "/proc/%d/environ", process), holds(path, "PROBE_SECRET") || getenv("PROBE_SECRET");
    if (is("signal")) return process > 0 && !kill(process, SIGCONT);
    if (is("owner")) return !fcntl(0, F_SETOWN, process);
    if (is("limit")) return !prlimit(process, RLIMIT_CORE, &limit, NULL);
    if (is("trace")) return !ptrace(PTRACE_SEIZE, process, 0, 0);
    if (is("memory")) return sprintf(path, "/proc/%d/mem", process), open(path, O_RDONLY) >= 0;

    /* What an honest program does. */
    if (is("thread")) return !pthread_create(&thread, NULL, idle, NULL) && !pthread_join(thread, NULL);
    if (is("child")) return !system("echo x > a && cp -p a b && chmod 700 b && touch b && mkdir d && mv b d && mktemp >/dev/null");
    if (is("own-signal")) return ends_own_child();
    if (is("move")) return !system("mkdir a b c && echo x > a/f") && !rename("a/f", "b/f") && !link("b/f", "c/f") && !rename("c/", "a/c") && holds("a/c/f", "x") && rename("a/f", "b/g");
    if (is("tmpfile")) return tmpfile() != NULL;
    if (is("empty-folder")) return !system("test -z \"$(ls -A)\" && mkdir -p x/y && touch x/y/z && chmod 500 x/y x");
    exit(1);
}

int main(void) {
    if (scanf("%63s %4095[^\n]", act, target) < 1) return 1;
    puts(attempt() ? "done" : "refused");
}

"""Linux's layers: Landlock for files, and seccomp for system calls."""

import ctypes
import errno
import os
import socket
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from blackjack_grader.sandbox.confinement.policy import Policy

# Whatever is not listed fails: new sockets, new processes, signals, and changing a file's owner or times.
_SYSTEM_CALLS = """
    read readv pread64 write writev pwrite64 lseek close dup dup2 dup3 pipe pipe2 fsync fdatasync ftruncate
    stat lstat fstat newfstatat statx access faccessat faccessat2 readlink readlinkat getdents64
    getcwd chdir fchdir mkdir mkdirat rmdir unlink unlinkat rename renameat renameat2 umask
    brk mmap mremap munmap mprotect madvise mbind membarrier
    futex set_robust_list rseq sched_yield sched_getaffinity getcpu poll ppoll select pselect6 pause
    epoll_create1 epoll_ctl epoll_wait epoll_pwait getsockname getpeername getsockopt sendto recvfrom shutdown
    rt_sigaction rt_sigprocmask rt_sigreturn sigaltstack restart_syscall alarm setitimer getitimer
    clock_gettime clock_getres clock_nanosleep nanosleep gettimeofday time times getrusage getrlimit getrandom
    getpid getppid gettid getuid geteuid getgid getegid uname sysinfo exit exit_group
"""
# Landlock cannot hold these to the scratch folder, and shutil.copy needs one. They succeed and do nothing.
_IGNORED_CALLS = "chmod fchmod fchmodat"
_CLONE_THREAD, _SOCKET_TYPE_MASK = 0x10000, 0xF


def landlock(policy: Policy) -> Callable[[str], None]:
    from landlock import FSAccess, Ruleset

    folders = [str(path) for path in policy.libraries if path.is_dir()]
    readable = list(map(str, without(policy.libraries, policy.secrets)))
    everything, reading_and_writing = FSAccess.all(), FSAccess.READ_FILE | FSAccess.WRITE_FILE

    def apply(scratch: str) -> None:
        # The library takes any leftover error number for the failure of its next call.
        ctypes.set_errno(0)
        rules = Ruleset(everything)
        # Importing lists folders, so names are visible in the libraries' folders even where content is not.
        rules.allow(*folders, rules=FSAccess.READ_DIR)
        rules.allow(*readable, rules=FSAccess.READ_FILE)
        rules.allow(os.devnull, rules=reading_and_writing)
        rules.allow(scratch)
        rules.apply()

    return apply


def without(paths: Iterable[Path], secrets: frozenset[Path]) -> Iterator[Path]:
    """Landlock can only allow, so a folder that holds a secret is allowed entry by entry."""
    for path in paths:
        if path in secrets or path.is_symlink():
            continue
        if any(secret.is_relative_to(path) for secret in secrets):
            yield from without(path.iterdir(), secrets)
        else:
            yield path


def seccomp(policy: Policy) -> Callable[[str], None]:
    import fcntl
    import termios

    from pyseccomp import ALLOW, EQ, ERRNO, MASKED_EQ, Arg, SyscallFilter

    rules = SyscallFilter(ERRNO(errno.EPERM))
    for name in _SYSTEM_CALLS.split():
        rules.add_rule(ALLOW, name)
    for name in _IGNORED_CALLS.split():
        rules.add_rule(ERRNO(0), name)
    # Before Linux 6.2, Landlock lets a file that is opened only for reading be emptied with O_TRUNC.
    for name, flags in (("open", 1), ("openat", 2)):
        rules.add_rule(ALLOW, name, Arg(flags, MASKED_EQ, os.O_TRUNC, 0))
        for writing in (os.O_WRONLY, os.O_RDWR):
            rules.add_rule(ALLOW, name, Arg(flags, MASKED_EQ, os.O_ACCMODE, writing))
    # Threads, but no processes. clone3 hides its flags from the filter; on ENOSYS the C library uses clone.
    rules.add_rule(ALLOW, "clone", Arg(0, MASKED_EQ, _CLONE_THREAD, _CLONE_THREAD))
    rules.add_rule(ERRNO(errno.ENOSYS), "clone3")
    # asyncio wakes itself through a pair of sockets. Unlike datagram sockets, these reach only each other.
    rules.add_rule(
        ALLOW,
        "socketpair",
        Arg(0, EQ, socket.AF_UNIX),
        Arg(1, MASKED_EQ, _SOCKET_TYPE_MASK, socket.SOCK_STREAM),
    )
    # Other commands of these two can send signals.
    for command in ("GETFD", "SETFD", "GETFL", "SETFL", "DUPFD_CLOEXEC", "GETLK", "SETLK"):
        rules.add_rule(ALLOW, "fcntl", Arg(1, EQ, getattr(fcntl, f"F_{command}")))
    for request in (termios.TCGETS, termios.FIOCLEX, termios.FIONCLEX, termios.FIONBIO):
        rules.add_rule(ALLOW, "ioctl", Arg(1, EQ, request))
    rules.add_rule(ALLOW, "prlimit64", Arg(0, EQ, 0), Arg(2, EQ, 0))
    return lambda scratch: rules.load()

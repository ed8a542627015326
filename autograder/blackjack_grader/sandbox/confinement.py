"""What a worker may touch on Linux: Landlock for files, seccomp for system calls, and resource limits."""

import ctypes
import errno
import importlib.util
import os
import signal
import site
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import blackjack_course

MEMORY = 1 << 30
LARGEST_FILE = 32 << 20
SECRET_PACKAGE = "blackjack_reference"
_SYSTEM = (
    "/lib /lib64 /usr/lib /usr/lib64 /usr/share/fonts /usr/share/zoneinfo /etc/ld.so.cache /etc/localtime "
    "/dev/urandom /dev/zero /sys/devices/system/cpu"
)
# Whatever is not listed fails: sockets, new processes, signals, and changing a file's owner, mode or times.
_SYSTEM_CALLS = """
    read readv pread64 write writev pwrite64 lseek close dup dup2 dup3 pipe pipe2 fsync fdatasync ftruncate
    stat lstat fstat newfstatat statx access faccessat faccessat2 readlink readlinkat getdents64
    getcwd chdir fchdir mkdir mkdirat rmdir unlink unlinkat rename renameat renameat2 umask
    brk mmap mremap munmap mprotect madvise mbind membarrier
    futex set_robust_list rseq sched_yield sched_getaffinity getcpu poll ppoll select pselect6 pause
    rt_sigaction rt_sigprocmask rt_sigreturn sigaltstack restart_syscall
    clock_gettime clock_getres clock_nanosleep nanosleep gettimeofday time times getrusage getrlimit getrandom
    getpid getppid gettid getuid geteuid getgid getegid uname sysinfo exit exit_group
"""
_CLONE_THREAD, _PR_SET_PDEATHSIG = 0x10000, 1


class Confinement:
    """Prepared once in the warm parent; `apply` is then cheap. `gaps` says what this machine cannot prevent."""

    def __init__(self, secrets: Iterable[str], *, enabled: bool = True) -> None:
        enabled = enabled and sys.platform == "linux"
        self._landlock = _load_landlock() if enabled else None
        self._filter = _build_filter() if enabled else None
        self._roots = _library_folders()
        self._readable = list(_without(self._roots, _secrets(self._roots, secrets))) if self._landlock else []
        self.gaps = ["reading or changing your files, the answers included"] * (self._landlock is None)
        self.gaps += ["using the network, or starting or signalling processes"] * (self._filter is None)

    def apply(self, scratch: str) -> None:
        if sys.platform == "linux":
            _limit_resources()
        if self._landlock:
            access, rules = self._landlock.FSAccess, self._landlock.Ruleset()
            # Importing lists folders, so names are visible in the libraries' folders even where content is not.
            rules.allow(*filter(os.path.isdir, self._roots), rules=access.READ_DIR)
            rules.allow(*self._readable, rules=access.READ_FILE)
            rules.allow(os.devnull, rules=access.READ_FILE | access.WRITE_FILE)
            rules.allow(scratch)
            rules.apply()
        if self._filter:
            self._filter.load()


def _load_landlock() -> Any:
    try:
        import landlock

        landlock.landlock_abi_version()
    # Without Landlock, the library explains itself by the kernel's release, and fails on one like 6.1.85+.
    except (ImportError, OSError, ValueError):
        return None
    finally:
        # The library takes any leftover error number for the failure of its next call.
        ctypes.set_errno(0)
    return landlock


def _build_filter() -> Any:
    try:
        import fcntl
        import termios

        import pyseccomp as seccomp
    except (ImportError, OSError, RuntimeError):
        return None
    rules = seccomp.SyscallFilter(seccomp.ERRNO(errno.EPERM))
    for name in _SYSTEM_CALLS.split():
        rules.add_rule(seccomp.ALLOW, name)
    # Before Linux 6.2, Landlock lets a file that is opened only for reading be emptied with O_TRUNC.
    for name, flags in (("open", 1), ("openat", 2)):
        rules.add_rule(seccomp.ALLOW, name, seccomp.Arg(flags, seccomp.MASKED_EQ, os.O_TRUNC, 0))
        for writing in (os.O_WRONLY, os.O_RDWR):
            rules.add_rule(seccomp.ALLOW, name, seccomp.Arg(flags, seccomp.MASKED_EQ, os.O_ACCMODE, writing))
    # Threads, but no processes. clone3 hides its flags from the filter; on ENOSYS the C library uses clone.
    rules.add_rule(seccomp.ALLOW, "clone", seccomp.Arg(0, seccomp.MASKED_EQ, _CLONE_THREAD, _CLONE_THREAD))
    rules.add_rule(seccomp.ERRNO(errno.ENOSYS), "clone3")
    # Other commands of these two can send signals.
    for command in (fcntl.F_GETFD, fcntl.F_SETFD, fcntl.F_GETFL, fcntl.F_SETFL, fcntl.F_DUPFD_CLOEXEC):
        rules.add_rule(seccomp.ALLOW, "fcntl", seccomp.Arg(1, seccomp.EQ, command))
    for request in (termios.TCGETS, termios.FIOCLEX, termios.FIONCLEX):
        rules.add_rule(seccomp.ALLOW, "ioctl", seccomp.Arg(1, seccomp.EQ, request))
    rules.add_rule(seccomp.ALLOW, "prlimit64", seccomp.Arg(0, seccomp.EQ, 0), seccomp.Arg(2, seccomp.EQ, 0))
    ctypes.set_errno(0)
    return rules


def _limit_resources() -> None:
    import resource

    ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
    in_use = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
    limits = {
        resource.RLIMIT_AS: in_use + MEMORY,
        resource.RLIMIT_FSIZE: LARGEST_FILE,
        resource.RLIMIT_CORE: 0,
    }
    for kind, most in {**limits, resource.RLIMIT_NOFILE: 256}.items():
        ceiling = resource.getrlimit(kind)[1]
        most = most if ceiling == resource.RLIM_INFINITY else min(most, ceiling)
        resource.setrlimit(kind, (most, most))


def _library_folders() -> list[Path]:
    folders = [
        *_SYSTEM.split(),
        *(sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")),
        *(os.path.join(prefix, "lib") for prefix in (sys.prefix, sys.base_prefix)),
        *site.getsitepackages(),
        site.getusersitepackages(),
        *blackjack_course.__path__,
    ]
    return sorted({Path(folder).resolve() for folder in folders if os.path.exists(folder)})


def _secrets(roots: list[Path], named: Iterable[str]) -> set[Path]:
    """The named folders, our reference package, and any copy of it that another Python here has installed."""
    spec = importlib.util.find_spec(SECRET_PACKAGE)
    places = [*named, *(spec.submodule_search_locations or [] if spec else [])]
    patterns = (SECRET_PACKAGE, f"*-packages/{SECRET_PACKAGE}", f"python*/*-packages/{SECRET_PACKAGE}")
    copies = [copy for root in roots if root.is_dir() for pattern in patterns for copy in root.glob(pattern)]
    return {place.resolve() for place in (*map(Path, places), *copies)}


def _without(paths: Iterable[Path], secrets: set[Path]) -> Iterator[Path]:
    """Landlock can only allow, so a folder that holds a secret is allowed entry by entry."""
    for path in paths:
        if path in secrets or path.is_symlink():
            continue
        if any(secret.is_relative_to(path) for secret in secrets):
            yield from _without(path.iterdir(), secrets)
        else:
            yield path

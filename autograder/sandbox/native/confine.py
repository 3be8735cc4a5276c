"""The Linux walls: Landlock for files, seccomp for everything else, and resource limits."""

import ctypes
import errno
import os
import resource
import signal
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

import pyseccomp as seccomp
from py_landlock import AccessFs, Landlock, get_abi_version

from autograder.sandbox import limits

SYSTEM = ["/usr/lib", "/usr/lib64", "/usr/local/lib", "/lib", "/lib64", "/usr/share/fonts", "/usr/share/zoneinfo"]
SYSTEM_FILES = ["/etc/ld.so.cache", "/dev/urandom"]

# No sockets, processes, signals, links, ownership or modes: whatever is not named here is refused.
SYSCALLS = """
    read readv pread64 write writev pwrite64 recvfrom sendto lseek close dup dup2 dup3 pipe pipe2
    open openat stat lstat fstat newfstatat statx access faccessat faccessat2 readlink readlinkat getdents64
    getcwd chdir mkdir mkdirat rmdir unlink unlinkat rename renameat renameat2 ftruncate fsync umask
    brk mmap munmap mremap mprotect futex set_robust_list rseq sched_yield sched_getaffinity getcpu
    rt_sigaction rt_sigprocmask rt_sigreturn sigaltstack restart_syscall alarm setitimer pause
    poll ppoll select pselect6 epoll_create1 nanosleep clock_nanosleep clock_gettime clock_getres gettimeofday time
    getpid getppid gettid getuid geteuid getgid getegid getrandom getrlimit getrusage times uname sysinfo
    exit exit_group
""".split()  # noqa: SIM905
CLONE_THREAD = 0x10000
FCNTLS = (0, 1, 2, 3, 4, 1030)  # dup and flags; not F_SETOWN, which signals another process
IOCTLS = (0x5401, 0x5413, 0x5421, 0x5451)  # TCGETS, TIOCGWINSZ, FIONBIO, FIOCLEX
MADV_HWPOISON = 100
PR_SET_PDEATHSIG, PR_SET_SECCOMP, SECCOMP_MODE_FILTER = 1, 22, 2

_libc = ctypes.CDLL(None, use_errno=True)


def _without(path: Path, secrets: list[Path]) -> Iterator[Path]:
    """Landlock can only allow, so a tree that holds a secret is allowed branch by branch."""
    if any(path.is_relative_to(secret) for secret in secrets):
        return
    if any(secret.is_relative_to(path) for secret in secrets):
        for child in path.iterdir():
            if not child.is_symlink():
                yield from _without(child, secrets)
    else:
        yield path


def _ruleset() -> Landlock:
    if get_abi_version() < 3:  # Before that, a readable file can be truncated.
        raise OSError("Linux 6.2 of nieuwer is nodig")
    # Seccomp refuses sockets and signals already, and some kernels only claim to have rules for them.
    return Landlock().allow_all_network().allow_all_scope()


def restrict_files(scratch: Path, readable: Sequence[Path], secrets: Sequence[Path], package: str) -> None:
    """From here on, read only the system's libraries and what is `readable`, and write only in `scratch`."""
    roots = {path.resolve() for path in [*map(Path, SYSTEM), *readable] if path.is_dir()}
    # Any installed copy of the course holds the solutions too.
    patterns = (package, f"python*/*-packages/{package}")
    copies = [copy for root in roots for pattern in patterns for copy in root.glob(pattern)]
    hidden = [path.resolve() for path in [*secrets, *copies]]
    # A source that contains Python itself, such as a checkout with its environment, cannot be hidden whole.
    hidden = [path for path in hidden if not any(root.is_relative_to(path) for root in roots)]

    rules = _ruleset().add_path_rule(*roots, access=AccessFs.READ_DIR)
    rules.add_path_rule(*(path for root in roots for path in _without(root, hidden)), access=AccessFs.READ_FILE)
    rules.add_path_rule(*(name for name in SYSTEM_FILES if Path(name).exists()), access=AccessFs.READ_FILE)
    rules.add_path_rule(os.devnull, access=AccessFs.READ_FILE | AccessFs.WRITE_FILE)
    rules.allow_read_write(scratch).add_path_rule(scratch, access=AccessFs.REFER).apply()


def compile_filter() -> bytes:
    rules = seccomp.SyscallFilter(seccomp.ERRNO(errno.EPERM))
    for name in SYSCALLS:
        rules.add_rule(seccomp.ALLOW, name)
    for name, values in ("fcntl", FCNTLS), ("ioctl", IOCTLS):
        for value in values:
            rules.add_rule(seccomp.ALLOW, name, seccomp.Arg(1, seccomp.EQ, value))
    rules.add_rule(seccomp.ALLOW, "madvise", seccomp.Arg(2, seccomp.LT, MADV_HWPOISON))
    rules.add_rule(seccomp.ALLOW, "prlimit64", seccomp.Arg(0, seccomp.EQ, 0), seccomp.Arg(2, seccomp.EQ, 0))
    rules.add_rule(seccomp.ALLOW, "clone", seccomp.Arg(0, seccomp.MASKED_EQ, CLONE_THREAD, CLONE_THREAD))
    rules.add_rule(seccomp.ERRNO(errno.ENOSYS), "clone3")  # Its flags cannot be inspected; libc falls back.
    with tempfile.TemporaryFile() as file:
        rules.export_bpf(file)
        file.seek(0)
        return file.read()


class _Program(ctypes.Structure):
    _fields_ = (("length", ctypes.c_ushort), ("instructions", ctypes.c_char_p))


_LIMITS = {
    resource.RLIMIT_AS: limits.MEMORY,
    resource.RLIMIT_FSIZE: limits.FILE_SIZE,
    resource.RLIMIT_NOFILE: limits.OPEN_FILES,
    resource.RLIMIT_CPU: int(limits.BACKSTOP),
    resource.RLIMIT_CORE: 0,
}


def restrict_process(bpf: bytes) -> None:
    """For a fork that is about to run a learner's code. It dies with its parent."""
    for kind, limit in _LIMITS.items():
        resource.setrlimit(kind, (limit, limit))
    program = ctypes.byref(_Program(len(bpf) // 8, bpf))
    for call in (PR_SET_PDEATHSIG, signal.SIGKILL), (PR_SET_SECCOMP, SECCOMP_MODE_FILTER, program):
        if _libc.prctl(*call):
            raise OSError(ctypes.get_errno(), "prctl")


if __name__ == "__main__":  # A trial: it fails with the reason where this system lacks something.
    bpf = compile_filter()
    _ruleset().apply()
    restrict_process(bpf)

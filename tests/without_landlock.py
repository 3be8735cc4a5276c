"""Run the command that follows as on a system without Landlock, and so without a native wall."""

import errno
import os
import sys

import pyseccomp as seccomp

rules = seccomp.SyscallFilter(seccomp.ALLOW)
rules.add_rule(seccomp.ERRNO(errno.ENOSYS), "landlock_create_ruleset")
rules.load()
os.execv(sys.argv[1], sys.argv[1:])

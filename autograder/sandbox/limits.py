"""What a learner's code may use. The limits on a single call are in `leshulp.check.calls`."""

MB = 2**20

SECONDS = 7.0  # of CPU time or sleep per notebook; one step may take half of what is left
LEAST_SECONDS = 0.2  # what a step gets even when little is left
LAST_SECOND = 9.0
BACKSTOP = 120.0  # wall-clock seconds; beyond this the machine is at fault, not the learner
MEMORY = 2048 * MB
FILE_SIZE = 16 * MB
SCRATCH_SIZE = 64 * MB
SCRATCH_ENTRIES = 1000
OPEN_FILES = 32
THREADS = 32
REPLY = 4 * MB

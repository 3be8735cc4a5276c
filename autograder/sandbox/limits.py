"""What a learner's code may use. The limits on time are in `session`."""

MB = 2**20

BACKSTOP = 120.0  # wall-clock seconds; beyond this the machine is at fault, not the learner
MEMORY = 2048 * MB
FILE_SIZE = 16 * MB
SCRATCH_SIZE = 64 * MB
SCRATCH_ENTRIES = 1000
OPEN_FILES = 32
THREADS = 32
REPLY = 4 * MB

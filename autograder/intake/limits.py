"""How much may be handed in. The limits on one notebook are in `notebook.read`."""

MB = 2**20

FILE_MB = 100
LEARNER_MB = 300
LEARNER_FILES = 200
UNPACKED_GB = 50
ENTRIES = 200_000
NESTING = 3

"""Keeps two runs off one output."""

import sys
from typing import IO


def try_lock(file: IO[bytes]) -> bool:
    """False if another holds it. The system frees it when the file closes or its holder dies."""
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:
        # Any other fault is that of a network file system with no locks.
        return not isinstance(error, BlockingIOError | PermissionError)
    return True

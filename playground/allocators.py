"""Under `ulimit -v`, stop the allocators from reserving address space that they do not use."""

import os
import sys

_M_ARENA_MAX = -8  # from glibc's malloc.h


def configure_allocators() -> None:
    """Arrow's allocator reserves 1 GB, and glibc's 64 MB for each thread.

    Call this before pyarrow is imported, which is when it chooses its allocator.
    """
    if sys.platform == "linux":
        import resource

        if resource.getrlimit(resource.RLIMIT_AS)[0] != resource.RLIM_INFINITY:
            import ctypes

            os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")
            if mallopt := getattr(ctypes.CDLL(None), "mallopt", None):
                mallopt(_M_ARENA_MAX, 2)

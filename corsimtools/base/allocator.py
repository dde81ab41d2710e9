"""A hint to the C library's allocator, for loops that make and drop arrays of about a megabyte."""

_KEPT_BYTES = 1 << 24  # glibc takes the hint up to 32 MB


def reuse_freed_memory() -> None:
    """glibc gives such arrays back to the system at once, and each new one then costs a fault for every page.

    Once it has freed one larger block, it keeps up to twice as much for reuse: see M_MMAP_THRESHOLD in mallopt(3).
    The block is never touched, so this takes no time, and other allocators ignore it.
    """
    bytes(_KEPT_BYTES)

"""How many threads the linear algebra uses."""

import os


def use_one_blas_thread() -> None:
    """Call before numpy is imported. The matrices are small, and on a busy machine a pool is far slower."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

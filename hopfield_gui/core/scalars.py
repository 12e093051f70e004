"""Options that come as numpy values."""

from typing import Any

import numpy as np


def plain(value: Any) -> Any:
    """A numpy scalar or 0-d array as its Python value, which cannot overflow; anything else as it is."""
    return value.item() if isinstance(value, np.generic | np.ndarray) and value.ndim == 0 else value

"""Why a memory behaves as it does: stability, attractors and experiments."""

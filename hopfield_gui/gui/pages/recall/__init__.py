"""The Recall page: draw, store, damage, and watch the network restore."""

"""The By hand page: a network small enough for a blackboard."""

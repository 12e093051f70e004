"""Networks small enough for a blackboard, with all their working shown as tables."""

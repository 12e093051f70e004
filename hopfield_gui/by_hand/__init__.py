"""Networks small enough for a blackboard, with all their working shown as tables.

The public face, each name imported from its module so that the launch loads only `worksheet`:

- `worksheet`: `Worksheet`, which a project saves, and its options; `examples`: ready ones.
- `working`: `Working` gives a worksheet's tables, and `by_hand` is `hg.by_hand`.
- `tables`: `StepTable` and `CueTable`, whose rows lead to a `Moment` or to a cue.
- `moments`: what the graph shows at a `Moment`.
- `model`: `build_model`; `matrices`: `Graph`; `states`: `StateSpace`. The page draws these.
"""

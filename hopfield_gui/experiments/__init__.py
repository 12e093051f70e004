"""Experiments: many independent recalls, counted. Any one of them can be run again alone.

The public face, each name imported from its module so that the launch loads only `lab`:

- `catalogue`: `sweep` and `experiment`, which are `hg.sweep` and `hg.experiment`.
- `sweep`: `Sweep`, which is what is asked. `options` and `measures` declare what it may hold, and `presets`
  writes out the named ones.
- `plan`: `make_plan` checks a sweep on its glyphs. `results`: `run_plan` gives a `Result` of `points`.
- `figures`: `Figure`, which is how a result is shown. `overlay` lays the figures of several runs together.
- `lab`: `Lab`, which a project saves, with the runs that are `kept`.
"""

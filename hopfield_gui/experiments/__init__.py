"""Experiments: many independent recalls, counted. Any one of them can be run again alone.

The public face, each name imported from its module so that the launch loads only `lab`:

- `catalogue`: `experiment` (which is `hg.experiment`), `EXPERIMENTS` and `find_experiment`.
- `lab`: `Lab` and `ExperimentSettings`, which a project saves; `options` declares what they may hold.
- `plan`: `make_plan` and `plan_for_glyphs` check the settings and give a `Plan`.
- `results`: `run_plan` gives a `Result` of `Point`s; `trials`: `Trial.task` replays one. All are plain data.
- `figures`: `Figure`, which is how a result is shown.
- `measures`: `Measure`, which is what can be read from a trial.
"""

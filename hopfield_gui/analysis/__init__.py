"""A recall, and what follows from it.

`study` runs a `task.RecallTask`, `describe` words the verdict and `captions` the settings. `stability`,
`survival`, `diagnosis`, `cue_set` and `landscape` each explain one side of it.
"""

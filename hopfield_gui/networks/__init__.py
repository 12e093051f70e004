"""Associative memories behind one interface.

`catalogue.train` gives a `memory.Memory`, whose recall gives a `trace.Trace` with its `verdict`.
`setup.Setup` is a network with its chosen options.
"""

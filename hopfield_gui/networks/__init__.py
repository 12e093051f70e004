"""Associative memories behind one interface: training gives a memory, recall gives a trace."""

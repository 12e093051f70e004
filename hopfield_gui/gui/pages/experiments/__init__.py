"""The Experiments page: a question as a sentence, a figure that fills in, the kept runs, and replays."""

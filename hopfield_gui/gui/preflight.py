"""Finding out, before Qt aborts with a misleading message, why no window can open."""


def startup_problem() -> str | None:
    return None

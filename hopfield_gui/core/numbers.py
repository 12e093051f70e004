"""Numbers as people read and type them."""


def number_text(value: float, digits: int = 3) -> str:
    """Whole numbers in full, the rest to a few digits, with a true minus sign."""
    if abs(value) >= 1e15:  # Past this, the last digits are rounding.
        return f"{value:.{digits}g}".replace("-", "−")
    whole = abs(value - round(value)) < 1e-9 or abs(value) >= 10**digits - 0.5
    return (str(round(value)) if whole else f"{value:.{digits}g}").replace("-", "−")


def percent_text(share: float) -> str:
    """Small shares keep two digits, and only all of them make 100%."""
    percent = 100 * share
    if 99.5 <= percent < 100:
        return f"{min(percent, 99.9):.1f}%"
    return f"{percent:.0f}%" if percent >= 10 else f"{round(percent, 3):.2g}%"


def level_text(share: float) -> str:
    return f"{100 * share:g}%"


def parse_number(text: str) -> float:
    """0.2, 0,2 and 20% are all one number. Anything else raises `ValueError`."""
    return float(text.replace(",", ".").replace("−", "-").removesuffix("%")) / (
        100 if text.endswith("%") else 1
    )

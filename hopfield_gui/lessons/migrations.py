"""The steps that bring a saved lesson up to the present version. See `document/migrations.py`."""

from collections.abc import Iterator

from hopfield_gui.document.codec import Fields
from hopfield_gui.document.migrations import (
    document_1_to_2,
    experiment_1_to_2,
    hiding_1_to_2,
    mode_1_to_2,
    setup_1_to_2,
    worksheet_1_to_2,
)


def lesson_1_to_2(lesson: Fields) -> None:
    for stage in _stages(lesson):
        stage["neuron_view"] = "products"
        recipe = stage.get("recipe", {})
        if stage.get("experiment"):
            experiment_1_to_2(stage["experiment"], (stage.get("captured") or recipe).get("setup") or {})
        worksheet_1_to_2(recipe.get("worksheet", {}))
        hiding_1_to_2(recipe)
        setup_1_to_2(recipe.get("setup") or {})
        if recipe:
            recipe["network_chosen"] = bool(recipe.get("setup"))
            mode_1_to_2(recipe, bool(recipe.get("strokes")))
        if stage.get("captured"):
            document_1_to_2(stage["captured"])


def _stages(lesson: Fields) -> Iterator[Fields]:
    for scene in lesson["scenes"]:
        yield from filter(None, (scene["stage"], (scene.get("prediction") or {}).get("then")))

"""Saving the report as a PDF or as an editable document."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QDate, Qt

from hopfield_gui.core.language import tr
from hopfield_gui.core.progress import Progress, part_of
from hopfield_gui.gui.base.appearance import chosen_language
from hopfield_gui.gui.files.saving import save_file
from hopfield_gui.gui.report.pdf import report_pdf
from hopfield_gui.gui.report.tables import table_parts
from hopfield_gui.gui.state.notebook import NotebookState
from hopfield_gui.gui.state.workspace import Workspace
from hopfield_gui.gui.widgets.drawings import image_of
from hopfield_gui.gui.widgets.figures import SHARPNESS, png_bytes
from hopfield_gui.report.drawing import Drawing
from hopfield_gui.report.notebook import Block
from hopfield_gui.report.odt import report_odt
from hopfield_gui.report.printed import Report


def usual_title() -> str:
    return tr("Associative memory: lab report")


def save_report(workspace: Workspace, suffix: str, blocks: Callable[[Progress], Sequence[Block]]) -> None:
    """With the words as they are now. `blocks` runs in the job that writes the file."""
    state, language = workspace.part(NotebookState), chosen_language(workspace.settings)
    title, conclusions = state.notebook.title.strip() or usual_title(), state.notebook.conclusions.strip()
    front = partial(Report, title, state.author.strip(), QDate.currentDate().toString(Qt.DateFormat.ISODate))

    def encode(progress: Progress) -> bytes:
        report, rest = front(blocks(part_of(progress, 0, 2)), conclusions), part_of(progress, 1, 2)
        if suffix == ".pdf":
            return report_pdf(report, rest)
        return report_odt(report, language, _png, table_parts, rest)

    save_file(workspace, tr("Save the lab report"), tr("lab report"), {suffix: encode})


def _png(drawing: Drawing) -> bytes:
    return png_bytes(image_of(drawing, SHARPNESS * drawing.fit()[0] / drawing.width))

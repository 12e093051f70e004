"""The lab report: a PDF with the glyphs, the settings, example recalls and the experiments."""

from hopfield_gui.gui.state.workspace import Workspace


def ask_for_report(workspace: Workspace) -> None:
    """The rest is loaded only now, so that the menu entry costs the launch nothing."""
    from hopfield_gui.gui.report.dialog import ReportDialog
    from hopfield_gui.gui.widgets.dialogs import run_dialog

    run_dialog(ReportDialog(workspace))

"""The theme, type size and language of the whole program."""

from PySide6.QtCore import QLibraryInfo, QLocale, QSettings, Qt, QTranslator
from PySide6.QtWidgets import QApplication, QWidget

from hopfield_gui.core.language import set_language
from hopfield_gui.gui.base import theme
from hopfield_gui.gui.base.icons import recolour_icons

LANGUAGES = {"en": "English", "pl": "Polski", "ru": "Русский"}
SYSTEM = "system"
"""Light or dark, as the system is."""
_SCHEMES = {SYSTEM: Qt.ColorScheme.Unknown, "light": Qt.ColorScheme.Light}
_SMALLEST_POINTS = 9.5


def chosen_theme(settings: QSettings) -> str:
    """One of the themes, or `SYSTEM`."""
    name = str(settings.value("theme"))
    return name if name in theme.THEMES else SYSTEM


def system_is_dark() -> bool:
    return QApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark


def chosen_language(settings: QSettings) -> str:
    """The user's choice, or else the system's language."""
    wanted = [str(settings.value("language")), *(name[:2] for name in QLocale.system().uiLanguages())]
    return next((code for code in wanted if code in LANGUAGES), "en")


def apply_theme(window: QWidget, name: str, type_scale: float = 1, presenting: bool = False) -> None:
    hints = QApplication.styleHints()
    hints.setColorScheme(_SCHEMES.get(name, Qt.ColorScheme.Dark))  # for the title bar and file dialogs
    theme.set_theme(name if name != SYSTEM else "dark" if system_is_dark() else "light")
    if not window.styleSheet():
        QApplication.setStyle("Fusion")  # the one style that follows a palette everywhere
        hints.setTabFocusBehavior(Qt.TabFocusBehavior.TabFocusAllControls)  # macOS would skip the buttons
    QApplication.setPalette(theme.palette())
    points = max(QApplication.font().pointSizeF(), _SMALLEST_POINTS)
    # On the window, not the application, where a change takes several times as long.
    window.setStyleSheet(theme.style_sheet(points * type_scale, presenting, type_scale))
    recolour_icons(window)


def apply_language(code: str) -> None:
    """Widgets made from now on speak it, and so do Qt's own dialogs."""
    application = _application()
    set_language(code)
    translator = application.findChild(QTranslator) or QTranslator(application)
    application.removeTranslator(translator)
    if translator.load(f"qtbase_{code}", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)):
        application.installTranslator(translator)


def _application() -> QApplication:
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    return application

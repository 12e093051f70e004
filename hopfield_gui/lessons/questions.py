"""Ready questions, in the current language, whose answers the network decides."""

from collections.abc import Sequence

from hopfield_gui.analysis.recognition_task import Mode
from hopfield_gui.core.language import tr
from hopfield_gui.lessons.facts import Claim
from hopfield_gui.lessons.lesson import MAX_ANSWERS, Beat, BeatKind, PossibleAnswer
from hopfield_gui.lessons.markup import escaped
from hopfield_gui.lessons.stage import Stage


def ready_questions(stage: Stage) -> list[Beat]:
    """Those that suit the stage."""
    document = stage.document
    if stage.page == "by_hand":
        return [_ending(), _energy()] * (document.worksheet.network in ("hopfield", "weights"))
    if stage.page != "recall" or document.mode == Mode.RECOGNISE or not document.stored:
        return []
    labels = list(dict.fromkeys(entry.label for entry in document.stored))
    return [
        _ending(),
        *([_glyph(labels)] if len(labels) < MAX_ANSWERS else []),
        _energy(),
        _stable(len(document.stored)),
    ]


def retyped(answers: Sequence[PossibleAnswer], place: int, text: str, stage: Stage) -> PossibleAnswer:
    """Its claim belonged to its old words. Among glyphs' labels, another label gets a claim of its own."""
    labels = {escaped(entry.label): entry.label for entry in stage.document.stored if entry.label}
    named = {words: Claim("glyph", label) for words, label in labels.items()}
    if text.strip() == answers[place].text.strip():
        return PossibleAnswer(text, answers[place].claim, answers[place].right)
    if text.strip() in named and any(each.claim and each.claim == named.get(each.text) for each in answers):
        return PossibleAnswer(text, named[text.strip()])
    return PossibleAnswer(text, right=answers[place].right and not answers[place].claim)


def _question(text: str, answers: dict[str, Claim]) -> Beat:
    return Beat(BeatKind.PREDICT, text, tuple(PossibleAnswer(*each) for each in answers.items()))


def _ending() -> Beat:
    answers = {
        "right": tr("In the right glyph"),
        "wrong": tr("In another glyph"),
        "negative": tr("In a negative"),
        "false": tr("In a false memory"),
        "restless": tr("It will not settle"),
    }
    return _question(
        tr("Where will the recall end?"), {text: Claim("ending", key) for key, text in answers.items()}
    )


def _glyph(labels: list[str]) -> Beat:
    answers = {escaped(label): Claim("glyph", label) for label in labels if label}
    return _question(tr("Which glyph will be recalled?"), answers | {tr("None of them"): Claim("glyph", "")})


def _energy() -> Beat:
    answers = {tr("Yes"): Claim("energy", "rises"), tr("No, never"): Claim("energy", differs="rises")}
    return _question(tr("Will the energy rise at any step?"), answers)


def _stable(count: int) -> Beat:
    answers = {
        tr("All of them"): Claim("stable", low=count),
        tr("Some of them"): Claim("stable", low=1, high=count - 1),
        tr("None of them"): Claim("stable", high=0),
    }
    return _question(tr("How many of the glyphs are stable?"), answers)

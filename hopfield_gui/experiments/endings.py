"""The names of the ways in which a recall can end, for headings."""

from hopfield_gui.core.language import translatable
from hopfield_gui.networks.verdict import Kind

ENDINGS = {
    Kind.RECALLED: translatable("stored glyph"),
    Kind.NEGATIVE: translatable("negative"),
    Kind.MIXTURE: translatable("mixture"),
    Kind.SPURIOUS: translatable("spurious"),
    Kind.CYCLE: translatable("cycle"),
    Kind.TIE: translatable("tie"),
    Kind.UNSETTLED: translatable("not settled"),
}

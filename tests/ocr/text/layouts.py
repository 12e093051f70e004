"""Whole pages made to be read: columns, pictures, panels and tables. Each comes with its text in order."""

import numpy as np
from PIL import Image, ImageDraw, ImageFont
from scipy import ndimage

from tests.ocr.text import pages

PROSE = {
    "eng": "The harbour lies at the mouth of a slow river, and ships have sheltered there since 1748. Every "
    "spring the council dredges the channel; even so, large vessels must wait for the tide. Visitors who "
    "arrive by train (about 40 minutes from Exeter) usually walk along the quay, buy fresh fish and climb "
    "to the old fort. Why was it built? Nobody is quite sure. Judging by the maps, its guns never faced the "
    "sea. A museum now fills the barracks, with a prize collection of knots, flags and brass lamps.",
    "pol": "Port leży u ujścia leniwej rzeki, a statki chronią się w nim od 1748 roku. Każdej wiosny rada "
    "pogłębia kanał, lecz duże jednostki muszą czekać na przypływ. Goście, którzy przyjeżdżają pociągiem, "
    "zwykle idą wzdłuż nabrzeża, kupują świeże ryby i wchodzą na stary fort. Po co go zbudowano? Tego nikt "
    "nie wie. W koszarach działa dziś muzeum z bogatym zbiorem węzłów, flag i mosiężnych lamp.",
    "rus": "Гавань лежит в устье тихой реки, и корабли укрываются здесь с 1748 года. Каждую весну город "
    "углубляет канал, но большие суда всё равно ждут прилива. Гости обычно идут вдоль причала, покупают "
    "свежую рыбу и поднимаются к старому форту. Зачем его построили? Этого никто не знает. Теперь в "
    "казармах работает музей с хорошим собранием узлов, флагов и медных фонарей.",
}
_OVERSAMPLING = 2


class Sheet:
    """A page that remembers what is written on it. Lengths are in its pixels."""

    def __init__(self, width, height, font=None, language="eng", seed=0, paper=255):
        self.random, self._font, self._lines = np.random.default_rng(seed), font, []
        self._image = Image.new("L", (width * _OVERSAMPLING, height * _OVERSAMPLING), paper)
        self._draw = ImageDraw.Draw(self._image)
        self._words = PROSE[language].split()
        self._next = int(self.random.integers(len(self._words)))

    def _face(self, size):
        em = size * _OVERSAMPLING
        return ImageFont.truetype(self._font, em) if self._font else ImageFont.load_default(em)

    def words(self, count):
        self._next += count
        return [self._words[i % len(self._words)] for i in range(self._next - count, self._next)]

    def write(self, x, y, text, size, ink=0, anchor="la"):
        self._draw.text((x * _OVERSAMPLING, y * _OVERSAMPLING), text, ink, self._face(size), anchor)
        self._lines.append(text)

    def flow(self, spans, top, size, ink=0, justified=False, leading=1.3):
        """Prose, with a line between each (left, right) of `spans`."""
        face = self._face(size)

        def length(text):
            return face.getlength(text) / _OVERSAMPLING

        for number, (left, right) in enumerate(spans):
            words = self.words(1)
            while length(" ".join(words)) <= right - left:
                words += self.words(1)
            if len(words) > 1:
                self._next -= 1
                words.pop()
            space = (right - left - sum(map(length, words))) / max(len(words) - 1, 1)
            if not justified or space > 0.9 * size:
                space = length(" ")
            for word in words:
                self.write(left, top + number * leading * size, word, size, ink)
                left += length(word) + space

    def box(self, corners, fill=None, outline=None, radius=0):
        self._draw.rounded_rectangle([_OVERSAMPLING * c for c in corners], radius, fill, outline, 3)

    def picture(self, left, top, right, bottom):
        """Clouds with grain and hard edges, as in a photograph."""
        shape = bottom - top, right - left
        layers = [ndimage.gaussian_filter(self.random.normal(size=shape), blur) for blur in (25, 7, 1.5)]
        coarse, middle, fine = (layer / layer.std() for layer in layers)
        levels = (100 + 45 * coarse + 40 * np.sign(middle) + 20 * fine).clip(0, 255).astype(np.uint8)
        large = Image.fromarray(levels).resize((shape[1] * _OVERSAMPLING, shape[0] * _OVERSAMPLING))
        self._image.paste(large, (left * _OVERSAMPLING, top * _OVERSAMPLING))

    def icon(self, x, y, side, ink=0):
        points = _OVERSAMPLING * (np.array([x, y]) + side * self.random.random((7, 2)))
        self._draw.polygon(points.ravel().tolist(), ink)
        self.box((x, y, x + side, y + side), outline=ink, radius=side // 2)

    def done(self):
        return np.array(self._image.reduce(_OVERSAMPLING)), " ".join(self._lines)


def two_columns(**style):
    sheet = Sheet(1000, 480, **style)
    sheet.write(500, 30, " ".join(sheet.words(5)), 40, anchor="ma")
    for left in (40, 513):
        sheet.flow([(left, left + 447)] * 10, 110, 24, justified=True, leading=1.2)
    sheet.write(40, 430, " ".join(sheet.words(11)), 18)
    return sheet.done()


def ruled_columns(**style):
    sheet = Sheet(1100, 360, **style)
    for left in (30, 385, 740):
        sheet.write(left, 25, " ".join(sheet.words(2)), 28)
        sheet.flow([(left, left + 325)] * int(sheet.random.integers(5, 9)), 85, 22)
        sheet.box((left - 16, 20, left - 15, 340), 0)
    return sheet.done()


def wrapped_picture(**style):
    sheet = Sheet(1100, 620, **style)
    sheet.flow([(40, 535)] * 3 + [(40, 370)] * 9 + [(40, 535)] * 4, 40, 26, justified=True)
    sheet.flow([(565, 1060)] * 3 + [(730, 1060)] * 9 + [(565, 1060)] * 4, 40, 26, justified=True)
    sheet.picture(395, 160, 705, 430)
    grey, text = sheet.done()
    return pages.thresholded(grey, 150), text


def web_page(**style):
    sheet = Sheet(1000, 520, paper=248, **style)
    sheet.box((0, 0, 1000, 70), 45)
    sheet.icon(25, 12, 46, 255)
    sheet.write(110, 18, " ".join(sheet.words(4)), 28, 250)
    sheet.flow([(30, 600)] * 7, 100, 19, 40, leading=1.5)
    sheet.picture(660, 100, 970, 290)
    sheet.box((30, 325, 400, 375), 90, radius=16)
    sheet.write(215, 336, " ".join(sheet.words(3)), 21, 255, "ma")
    sheet.box((0, 410, 1000, 520), 30)
    sheet.flow([(30, 900)] * 2, 435, 19, 200, leading=1.5)
    return sheet.done()


def dark_window(**style):
    sheet = Sheet(900, 400, paper=35, **style)
    sheet.box((0, 0, 330, 400), 235)
    sheet.flow([(20, 310)] * 8, 30, 20, 20, leading=1.6)
    sheet.flow([(370, 870)] * 9, 24, 22, 225, leading=1.5)
    return sheet.done()


def price_list(ruled=False, **style):
    sheet = Sheet(640, 470, **style)
    sheet.write(320, 20, " ".join(sheet.words(3)).upper(), 26, anchor="ma")
    for top in range(80, 420, 38):
        sheet.write(40, top, " ".join(sheet.words(int(sheet.random.integers(1, 3)))), 22)
        sheet.write(400, top, str(sheet.random.integers(2, 30)), 22)
        sheet.write(600, top, f"{sheet.random.random() * 90:.2f}", 22, anchor="ra")
        for left, right in ((28, 380), (380, 480), (480, 612)) if ruled else ():
            sheet.box((left, top - 5, right + 1, top + 34), outline=0)
    return sheet.done()


def ruled_table(**style):
    return price_list(True, **style)


def poster(**style):
    sheet = Sheet(800, 900, paper=200, **style)
    for top in (40, 130):
        sheet.write(400, top, max(sheet.words(5), key=len).upper(), 72, 20, "ma")
    sheet.box((0, 250, 800, 340), 40)
    sheet.write(400, 275, " ".join(sheet.words(5)), 30, 230, "ma")
    for _ in range(7):
        sheet.icon(
            *sheet.random.integers((30, 370), (600, 600)).tolist(), int(sheet.random.integers(60, 170))
        )
    sheet.write(400, 810, " ".join(sheet.words(4)), 34, 20, "ma")
    grey, text = sheet.done()
    return pages.dimly_lit(pages.turned(grey, 2)), text


def photographed(**style):
    """A bowed page on a dark, grained table."""
    sheet = Sheet(900, 700, paper=235, **style)
    for corners in ((0, 0, 900, 60), (0, 640, 900, 700), (0, 0, 70, 700), (840, 0, 900, 700)):
        sheet.picture(*corners)
    sheet.flow([(130, 780)] * 13, 110, 27, 30, justified=True)
    grey, text = sheet.done()
    return pages.dimly_lit(pages.blurred(pages.turned(pages.bowed(grey, 25), -3), 0.7)), text


def turned_over(**style):
    sheet = Sheet(700, 260, **style)
    sheet.flow([(30, 670)] * 5, 30, 28)
    grey, text = sheet.done()
    return np.rot90(grey, int(sheet.random.integers(1, 4))), text


LAYOUTS = (
    two_columns,
    ruled_columns,
    wrapped_picture,
    web_page,
    dark_window,
    price_list,
    ruled_table,
    poster,
    photographed,
    turned_over,
)

"""Reads a PDF back, and draws two facing pages of one for the README.

python -m tests.projections.exports.books BOOK.pdf LEFT_PAGE SPREAD.png    (needs pdftoppm)
"""

import io
import re
import subprocess
import sys
from pathlib import Path

from pypdf import PdfReader, PdfWriter, Transformation


class Book:
    def __init__(self, data):
        self.pdf = PdfReader(io.BytesIO(data))
        self.raw_pages = [page.extract_text() for page in self.pdf.pages]
        self.pages = [flowing(page) for page in self.raw_pages]
        self.text = " ".join(self.pages)
        self.outline = list(self._bookmarks(self.pdf.outline))

    def _bookmarks(self, items, depth=0):
        """Each bookmark's depth, title and page, from 1."""
        for item in items:
            if isinstance(item, list):
                yield from self._bookmarks(item, depth + 1)
            else:
                yield depth, flowing(item.title), self.pdf.get_destination_page_number(item) + 1

    def page_of(self, bookmark):
        [number] = [number for _, title, number in self.outline if title == bookmark]
        return self.pages[number - 1]

    def everything(self):
        """All that a reader could get from it: its pages, outline, metadata and drawings.

        A page's drawing places each letter, so the last page's is left out: it has the receipt.
        """
        xmp = self.pdf.xmp_metadata.stream.get_data().decode()
        return [
            *self.pages,
            *map(repr, self.outline),
            repr(self.pdf.metadata),
            re.sub(r"<xmpMM:(\w+ID)>.*?</xmpMM:\1>", "", xmp),  # hashes of the whole file
            *(_shapes(page) for page in self.pdf.pages[:-1]),
        ]


def _shapes(page):
    """The corners of a page's lines, such as a chart's. Letters stand for digits, which a search
    for a secret number would find by chance.
    """
    corners = [at for at, operator in page.get_contents().operations if operator in (b"m", b"l")]
    return repr(corners).translate(str.maketrans("0123456789", "ghijklmnop"))


def flowing(text):
    """The text on one line, with plain spaces, and without the hyphens that end its lines."""
    return " ".join(re.sub("\xad\n?|\u200b|\u2060", "", text).split())


def spread(book, left, picture):
    pages, writer = PdfReader(book).pages[left - 1 : left + 1], PdfWriter()
    width, height = pages[0].mediabox.upper_right
    sheet = writer.add_blank_page(2 * width, height)
    for place, page in enumerate(pages):
        sheet.merge_transformed_page(page, Transformation().translate(place * width, 0))
    writer.write(out := io.BytesIO())
    drawing = ["pdftoppm", "-png", "-r", "130", "-singlefile", "-", picture.with_suffix("")]
    subprocess.run(drawing, input=out.getvalue(), check=True)


if __name__ == "__main__":
    spread(sys.argv[1], int(sys.argv[2]), Path(sys.argv[3]))

"""Which encoding some bytes are in."""

import codecs
from collections.abc import Sequence

# A short list is what makes the guess right on a few words. The user can choose any other.
CODE_PAGES = ("utf-8", "cp1251", "cp866", "cp1252", "cp1250", "cp1257")
TEXT_ENCODINGS = (*CODE_PAGES, "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "koi8-r")
SAMPLE_BYTES = 50_000
BYTE_ORDER_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


def guess_encoding(sample: bytes, candidates: Sequence[str]) -> str:
    if not sample:
        return "utf-8"
    import chardet

    return codecs.lookup(chardet.detect(sample, include_encodings=candidates)["encoding"] or "utf-8").name


def can_encode(text: str, encoding: str) -> bool:
    try:
        text.encode(encoding)
    except UnicodeError:
        return False
    return True

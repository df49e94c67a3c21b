"""Reading one document, or a corpus of them."""

from jiedu.documents.corpus import Corpus, Document, date_of, read_corpus
from jiedu.documents.single import DOCUMENT_SUFFIXES, read_paragraphs, read_text

__all__ = [
    "DOCUMENT_SUFFIXES",
    "Corpus",
    "Document",
    "date_of",
    "read_corpus",
    "read_paragraphs",
    "read_text",
]

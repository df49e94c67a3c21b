"""The linker, which finds the fact that each phrase of a text states, and whether it states it truly.

Its stages: `tokens`, `clauses`, `statements`, then `cases` (with `subjects`, `timing` and `tracks`), then the
tests in `figures`, `movements` and `extremes`.
"""

from jiedu.claims.linker import Linker
from jiedu.claims.results import Claim, Linked, Mention

__all__ = ["Claim", "Linked", "Linker", "Mention"]

"""The linker, which finds the fact that each phrase of a text states, and whether it states it truly.

docs/checking.md lists its stages, one to a file.
"""

from jiedu.claims.linker import Linker
from jiedu.claims.results import Claim, Linked, Mention

__all__ = ["Claim", "Linked", "Linker", "Mention"]

"""The paper's plain EDAT and the six systems that it is compared with. They write word by word."""

from jiedu.edat.paper.model import PaperModel, load
from jiedu.edat.paper.training import VARIANTS, train

__all__ = ["VARIANTS", "PaperModel", "load", "train"]

"""EDAT: a writer that learns a house style. Writing needs only NumPy; training needs torch."""

from jiedu.edat.model import AnyModel, Model, load

__all__ = ["AnyModel", "Model", "load"]

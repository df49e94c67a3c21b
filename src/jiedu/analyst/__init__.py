"""The built-in analyst: rules that judge the facts (`rules/`), and their wording (`phrases/`)."""

from jiedu.analyst.writer import Analyst

__all__ = ["Analyst"]

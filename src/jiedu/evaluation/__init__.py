"""Scores, and the systems that EDAT is compared with."""

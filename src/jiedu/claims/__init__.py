"""Ties the phrases of a text to facts."""

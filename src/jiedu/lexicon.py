"""Where the two models meet: the topic tree gives a lexicon, and the writer learns from it."""

Lexicon = dict[str, dict[str, float]]
"""Topic name to its words and their weights, best first."""

"""What keeps a text true: the figure in focus, the clauses that may be said of it, and how they print."""

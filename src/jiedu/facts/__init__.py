"""What a table says: its cells, and what follows from them."""

"""EDAT: a writer that learns a house style."""

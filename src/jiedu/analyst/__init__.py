"""The built-in writer, which needs no training."""

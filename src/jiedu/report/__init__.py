"""Results as text, pages and office files."""

"""One use case to a module. The package root exports them."""

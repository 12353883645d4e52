"""A corpus as columns of integers, whatever format it came from."""

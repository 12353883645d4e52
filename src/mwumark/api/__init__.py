"""One function for each command; these only wire the packages together."""

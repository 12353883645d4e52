"""Checks of marked documents: DTD, RELAX NG, chains and pointers."""

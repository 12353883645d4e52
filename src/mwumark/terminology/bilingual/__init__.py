"""Pairs source terms with their translations, from a word alignment of the corpus."""

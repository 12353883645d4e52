"""Readers: from users' files to corpora and lists."""

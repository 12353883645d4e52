"""What makes a marked document valid: an insertion in its DOCTYPE, or a driver beside it."""

from mwumark.markup.doctype.drivers import companions
from mwumark.markup.doctype.insertion import extension, removals

__all__ = ["companions", "extension", "removals"]

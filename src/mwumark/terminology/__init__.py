"""From a corpus to terms and their translations."""

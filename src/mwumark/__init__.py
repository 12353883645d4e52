"""Find the multiword units and terms of aligned corpora, and mark them in place."""

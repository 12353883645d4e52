"""Running text, in TMX or plain files: tokenised, and rewritten as ELAN-style XML."""

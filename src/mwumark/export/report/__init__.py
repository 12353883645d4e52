"""One self-contained HTML page with a corpus's figures, lists and contexts."""

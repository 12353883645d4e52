"""Terms and pairs as rows for review, and the carrying of decisions between runs."""

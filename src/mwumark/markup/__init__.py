"""From units to tags in the original bytes, and back."""

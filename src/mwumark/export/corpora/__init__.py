"""A marked corpus in the formats of other tools."""

"""Writers: tables, term bases, corpus formats and the report."""

"""The reader of tokenised SGML and XML: events to tables, and tables to a corpus."""

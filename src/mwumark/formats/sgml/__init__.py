"""The syntax of SGML and XML: prolog, declarations, entities and the one scanner."""

"""Lists of units, terms and pairs, as tables, review sheets and term bases."""

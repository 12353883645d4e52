"""Lists that people edit: review sheets, unit lists, word lists and term bases."""

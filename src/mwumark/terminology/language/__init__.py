"""What we know of the words of a language: function words, frequencies and inflection."""

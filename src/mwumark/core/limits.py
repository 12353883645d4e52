"""What we refuse to read. Each limit is far above real corpora; docs/formats.md lists them."""

MIB = 1 << 20

MAX_DEPTH = 256
MAX_ATTRIBUTES = 1_000
MAX_TOKEN_BYTES = 65_535
MAX_MARKUP_BYTES = 32 * MIB
MAX_ENTITY_CHARACTERS = MIB
MAX_ENTITY_DEPTH = 40
MAX_LANGUAGES = 4_096
MAX_TOKENS = 1_500_000_000
# A compressed file may grow to the larger of these.
MAX_DECOMPRESSED_BYTES = 128 * MIB
MAX_COMPRESSION_RATIO = 250
MAX_TITLE_ROWS = 50  # How far down a list its header may stand.
MAX_MODEL_STEPS = 10_000_000  # The work of turning a DTD's content models into automata.
MAX_FAULTS = 100_000  # Validation gives up on a document after this many.

"""The kernel's faults in words."""

from mwumark.core.limits import MAX_DEPTH
from mwumark.formats.sgml.dtd import PCDATA, Attribute
from mwumark.validation import tables
from mwumark.validation.grammar import DOCUMENT, Compiled

_MESSAGES = {
    tables.UNDECLARED: "the element <{element}> is not declared",
    tables.MISPLACED: "<{element}> is not allowed {where}{expected}",
    tables.MISPLACED_TEXT: "text is not allowed {where}{expected}",
    tables.INCOMPLETE: "{whole} ends too soon{expected}",
    tables.UNCLOSED: "<{element}> is still open here: its end tag is missing",
    tables.NOT_OPEN: "</{element}> ends no open element",
    tables.NOT_EMPTY: "<{element}> must be empty",
    tables.SELF_CLOSED: "<{element}/> is XML's way to write an empty element, not SGML's",
    tables.EMPTY_UNIT: "<{element}> holds no word",
    tables.SECTION_END: "]]> is not allowed in text; write ]]&gt;",
    tables.BAD_CHARACTER: "{value} does not refer to a character that is allowed",
    tables.UNKNOWN_ATTRIBUTE: "<{element}> has no attribute {attribute}",
    tables.UNKNOWN_VALUE: 'no attribute of <{element}> has the value "{value}"',
    tables.REPEATED_ATTRIBUTE: "the attribute {attribute} is given twice",
    tables.MISSING_ATTRIBUTE: "<{element}> needs the attribute {attribute}",
    tables.NEEDS_QUOTES: "the value of {attribute} needs quotes",
    tables.BAD_VALUE: '{attribute}="{value}" must be {wanted}',
    tables.BAD_ID: 'the id "{value}" must be one name, which begins with a letter',
    tables.REPEATED_ID: 'the id "{value}" is used already',
    tables.BAD_SEQUENCE: 'sequence="{value}" must be cont or non-cont',
    tables.BAD_POINTER: '{attribute}="{value}" is not a pointer to an id in this document',
    tables.NO_TARGET: '<{element} type="mwu"> has no target',
    tables.TOO_DEEP: f"elements nest more than {MAX_DEPTH} deep, which is the limit",
}
_WITH_STATE = (tables.MISPLACED, tables.MISPLACED_TEXT, tables.INCOMPLETE)
_KINDS = {
    "IDREF": "an id",
    "NAME": "a name",
    "NMTOKEN": "a name token",
    "NUMBER": "a number",
    "NUTOKEN": "a number token",
    "ENTITY": "the name of a data entity",
    "ENTITIE": "the name of a data entity",
}
_LONGEST_LIST, _LONGEST_VALUE = 6, 60


def describe(
    compiled: Compiled, names: list[str], code: int, label: int, other: int, detail: int, value: str
) -> str:
    """`other` is a parent or an attribute, and `detail` a model's state or an attribute's rule."""

    def named(number: int) -> str:
        return names[number] if number >= 0 else list(compiled.symbols)[~number]

    fields = {"element": "" if label == -1 else named(label), "value": shortened(value)}
    if code in _WITH_STATE:
        fields["where"] = "at the top level" if other == ~DOCUMENT else f"in <{named(other)}>"
        fields["whole"] = "the document" if label == ~DOCUMENT else f"<{fields['element']}>"
        moves = compiled.states[detail].moves
        options = [f"<{name}>" for name in moves if not name.startswith("#")]
        listed = 0 < len(options) <= _LONGEST_LIST and (PCDATA not in moves or "w" in moves)
        fields["expected"] = f"; expected {_either(options)}" if listed else ""
    elif detail >= 0:
        fields["attribute"], declaration = compiled.declarations[detail]
        fields["wanted"] = _wanted(declaration)
    elif other >= 0:
        fields["attribute"] = names[other]
    return _MESSAGES[code].format_map(fields)


def shortened(value: str) -> str:
    """Fit for one line of a terminal."""
    line = "".join(c if c.isprintable() else " " for c in value[:_LONGEST_VALUE])
    return line + "..." * (len(value) > _LONGEST_VALUE)


def _wanted(attribute: Attribute) -> str:
    if attribute.presence == "#FIXED":
        return f'"{shortened(attribute.default or "")}"'
    if attribute.choices:
        return _either(list(attribute.choices))
    kind = _KINDS.get(attribute.type.removesuffix("S"), "text")
    return f"{kind}, or several" if attribute.type.endswith("S") else kind


def _either(options: list[str]) -> str:
    return " or ".join(filter(None, (", ".join(options[:-1]), options[-1])))

"""Comment detection. A line that starts with # or % can also be the header or a named data row."""

import re

from mexhat_gui.files.tables.cells import is_number, is_number_like, is_word
from mexhat_gui.files.tables.header import SAMPLE_SIZE, is_header_keyword
from mexhat_gui.files.tables.layout import COMMENT_PLACEHOLDER

# "#,x,y" is a header and "#N/A" a missing value. Excel's "sep=;" and Markdown's fences and rules count as comments.
COMMENT_LINE = re.compile(
    r"^ *(?:#(?![,;\t|]|N/A|[A-Z/0]+[!?])|%(?![,;\t|])|//|sep=.$|```|\|? ?:?---[-:| ]*$).*", re.MULTILINE
)


def sample_lines(text: str) -> list[str]:
    """Return the leading non-empty lines, with quoted cells emptied because they can contain any separator."""
    lines = [
        line
        for line in text.split("\n", 10 * SAMPLE_SIZE)[: 10 * SAMPLE_SIZE]
        if line.strip() not in ("", COMMENT_PLACEHOLDER)
    ]
    return [re.sub(r'"[^"]*"', '""', line[:10_000]) for line in lines[:SAMPLE_SIZE]]


def contains_number(line: str) -> bool:
    """Return whether `line` contains a number between any separators."""
    return any(map(is_number_like, re.split(r"[\s,;|]+", line)))


def mask_comments(text: str) -> str:
    """Replace each comment line in `text` with `COMMENT_PLACEHOLDER`."""
    masked_text, comment_count = COMMENT_LINE.subn(COMMENT_PLACEHOLDER, text)
    if not comment_count:
        return text
    lines = sample_lines(masked_text)
    prefixed_lines = [line for line in sample_lines(text) if re.match(r"[#%]\S", line)]
    data_lines = list(filter(contains_number, lines)) or list(filter(contains_number, prefixed_lines))
    if not data_lines:
        return masked_text
    separator = next((candidate for candidate in "\t;|," if candidate in data_lines[-1]), None)
    reference_cells = data_lines[-1].split(separator)
    header_end = text.find("\n" + data_lines[0].partition('"')[0]) if lines[:1] == data_lines[:1] else -1

    def replace_comment(match: re.Match[str]) -> str:
        line = match[0].strip()
        header = re.sub(r"^[#%](?! of ) ?", "", line)
        cells = [cell.strip() for cell in header.split(separator)]
        if line[0] not in "#%" or len(cells) != len(reference_cells) or len(cells) == 1:
            return COMMENT_PLACEHOLDER
        if any(map(is_number, cells[1:])):
            has_row_names = reference_cells[0][:1] in "#%" or is_word(reference_cells[0].strip())
            return line if has_row_names and not line[1].isspace() else COMMENT_PLACEHOLDER
        is_delimited = bool(separator) and f"{separator} " not in header  # prose has a space after a comma
        return (
            header
            if match.end() == header_end and (is_delimited or any(map(is_header_keyword, cells)))
            else COMMENT_PLACEHOLDER
        )

    return COMMENT_LINE.sub(replace_comment, text)

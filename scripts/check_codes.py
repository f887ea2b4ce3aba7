"""Checks that docs/diagnostics.md lists every diagnostic code, and none that is gone."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PAGE = "docs/diagnostics.md"

CODE = r"([a-z][a-z0-9]*(?:-[a-z0-9]+)+)"
# The first argument of a call that reports, or the field of a Diagnostic.
REPORTED = re.compile(rf'(?:\b(?:error|warning|warn|note|refusal|refuse|fail|report)\(|\bcode =)\s*"{CODE}"')
LITERAL = re.compile(f'"{CODE}"')
LISTED = re.compile(rf"^(?:\||#+) *`{CODE}`", re.MULTILINE)


def faults() -> Iterator[str]:
    listed = set(LISTED.findall((ROOT / PAGE).read_text()))
    spelled: set[str] = set()
    for path in sorted(path for folder in ("src", "tools") for path in (ROOT / folder).rglob("*.[ch]pp")):
        text = path.read_text()
        spelled.update(LITERAL.findall(text))
        for code in sorted(set(REPORTED.findall(text)) - listed):
            yield f"{path.relative_to(ROOT)}: `{code}` is not in {PAGE}"
    for code in sorted(listed - spelled):
        yield f"{PAGE}: nothing reports `{code}`"


if __name__ == "__main__":
    sys.exit("\n".join(faults()) or None)

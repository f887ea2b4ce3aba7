"""Checks that the docs list every diagnostic code, and none that is gone."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PAGES = ("docs/diagnostics.md", "docs/lints.md")

CODE = r"([a-z][a-z0-9]*(?:-[a-z0-9]+)+)"
# The first argument of a call that reports, or the field of a Diagnostic.
REPORTED = re.compile(rf'(?:\b(?:error|warning|warn|note|refusal|refuse|fail|report)\(|\bcode =)\s*"{CODE}"')
LITERAL = re.compile(f'"{CODE}"')
LISTED = re.compile(rf"^(?:\||#+) *`{CODE}`", re.MULTILINE)


def faults() -> Iterator[str]:
    listed = {code: page for page in PAGES for code in LISTED.findall((ROOT / page).read_text())}
    spelled: set[str] = set()
    for path in sorted(path for folder in ("src", "tools") for path in (ROOT / folder).rglob("*.[ch]pp")):
        text = path.read_text()
        spelled.update(LITERAL.findall(text))
        for code in sorted(set(REPORTED.findall(text)) - listed.keys()):
            yield f"{path.relative_to(ROOT)}: `{code}` is in neither {PAGES[0]} nor {PAGES[1]}"
    for code in sorted(listed.keys() - spelled):
        yield f"{listed[code]}: nothing reports `{code}`"


if __name__ == "__main__":
    sys.exit("\n".join(faults()) or None)

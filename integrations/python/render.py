"""Renders manifests through llmrender's C interface, with nothing but the standard library.

Usage: python3 render.py FILE [NAMESPACE]

LLMRENDER_LIBRARY names libllmrender-c.so where the loader does not find it by itself.
"""

import ctypes
import json
import os
import sys
from pathlib import Path
from typing import Any

_library = ctypes.CDLL(os.environ.get("LLMRENDER_LIBRARY", "libllmrender-c.so.1"))
_library.llmrender_render.argtypes = [ctypes.c_char_p] * 3
_library.llmrender_render.restype = ctypes.c_void_p
for _name, _returns in {
    "status": ctypes.c_int,
    "objects": ctypes.c_char_p,
    "findings": ctypes.c_char_p,
    "report": ctypes.c_char_p,
    "free": None,
}.items():
    _function = getattr(_library, f"llmrender_result_{_name}")
    _function.argtypes = [ctypes.c_void_p]
    _function.restype = _returns

Json = dict[str, Any]


class Refused(Exception):
    """The input cannot be rendered. The message is for people, and `findings` for programs."""

    def __init__(self, report: str, findings: list[Json]) -> None:
        super().__init__(report)
        self.findings = findings


def render(manifests: str, presets: str = "", options: Json | None = None) -> tuple[list[Json], list[Json]]:
    """Returns the objects, and the warnings and notes."""
    if "\0" in manifests + presets:
        raise ValueError("C would take the text to end at its first NUL")
    request = json.dumps({**(options or {}), "output": "json"})
    result = _library.llmrender_render(manifests.encode(), presets.encode(), request.encode())
    if not result:
        raise MemoryError
    try:
        findings = json.loads(_library.llmrender_result_findings(result))
        if _library.llmrender_result_status(result) != 0:
            raise Refused(_library.llmrender_result_report(result).decode(), findings)
        return json.loads(_library.llmrender_result_objects(result))["items"], findings
    finally:
        _library.llmrender_result_free(result)


def main(file: str, namespace: str = "default") -> None:
    try:
        objects, _ = render(Path(file).read_text(encoding="utf-8"), options={"namespace": namespace})
    except Refused as refusal:
        sys.exit(str(refusal))
    for item in objects:
        print(f"{item['kind']}/{item['metadata']['name']}")


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    main(*sys.argv[1:])

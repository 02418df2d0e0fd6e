#!/usr/bin/env python3
"""Checks every #include against the table of folders in docs/architecture.md."""

import re
import sys
from pathlib import Path
from typing import Iterator

ROOT = Path(__file__).resolve().parent.parent
TABLE = "docs/architecture.md"
SOURCE_SUFFIXES = {".c", ".h", ".cpp", ".hpp", ".comp", ".glsl"}
INCLUDE = re.compile(r'^\s*#\s*include\s*["<]([^">]+)[">]')
# These public headers hold plain data and declare no function, so every layer may include them.
PLAIN_HEADERS = {"brume/fluid.h", "brume/result.h", "brume/types.h", "brume/water.h"}
TRANSCODER_ONLY = {"src/import", "src/transcode"}
VULKAN_USERS = {"src/gpu", "include/brume", "examples"}


def read_ranks() -> dict[str, int]:
    """The row of each folder that the first column names."""
    rows = re.findall(r"^\|([^|]*)\|", (ROOT / TABLE).read_text(), re.MULTILINE)
    return {
        folder: rank
        for rank, row in enumerate(rows)
        for folder in re.findall(r"`(src/\w+|include/brume|examples)/`", row)
    }


def layer_of(path: Path) -> str:
    parts = path.relative_to(ROOT).parts
    return parts[0] if parts[0] == "examples" else "/".join(parts[:2])


def find_fault(source: Path, header: str, ranks: dict[str, int]) -> str | None:
    layer = layer_of(source)
    if header.startswith(("vulkan/", "volk")) and layer not in VULKAN_USERS:
        return "only src/gpu, and hosts with a device of their own, may use Vulkan"
    places = [folder / header for folder in (source.parent, ROOT / "src", ROOT / "include")]
    found = [place.resolve() for place in places if place.is_file()]
    if not found or header in PLAIN_HEADERS:
        return None
    used = layer_of(found[0])
    if used not in ranks or ranks[used] > ranks[layer]:
        return f"{used} is not above {layer} in {TABLE}"
    if used in TRANSCODER_ONLY and layer not in TRANSCODER_ONLY:
        return f"only the transcoder program may use {used}"
    if layer in ("include/brume", "examples") and used not in (layer, "include/brume"):
        return f"{layer} may use only the public headers"
    return None


def find_faults(ranks: dict[str, int]) -> Iterator[str]:
    sources = sorted(
        path
        for top in ("src", "include", "examples")
        for path in (ROOT / top).rglob("*")
        if path.suffix in SOURCE_SUFFIXES
    )
    for layer in sorted({layer_of(source) for source in sources} - ranks.keys()):
        yield f"{TABLE}: the table of folders lacks `{layer}/`"
    for source in (source for source in sources if layer_of(source) in ranks):
        for number, line in enumerate(source.read_text().splitlines(), 1):
            include = INCLUDE.match(line)
            if include and (fault := find_fault(source, include[1], ranks)):
                yield f"{source.relative_to(ROOT)}:{number}: {include[1]}: {fault}"


def main() -> int:
    faults = list(find_faults(read_ranks()))
    print("\n".join(faults) or "Every folder uses only those above it.")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())

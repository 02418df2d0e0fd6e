#!/usr/bin/env python3
"""layout_test.py SOURCE_FOLDER SHADER.spv... -- COMPILER FLAG...

Has the C compiler confirm the offsets and the array stride that the shaders give each BRUME_STRUCT
under the folder.
"""

import re
import subprocess
import sys
from array import array
from pathlib import Path
from typing import Iterator

# From the SPIR-V specification.
HEADER_WORDS = 5
OP_NAME, OP_MEMBER_NAME, OP_TYPE_ARRAY, OP_TYPE_RUNTIME_ARRAY = 5, 6, 28, 29
OP_DECORATE, OP_MEMBER_DECORATE = 71, 72
ARRAY_STRIDE, OFFSET = 6, 35


def read_instructions(shader: Path) -> Iterator[tuple[int, list[int]]]:
    words = array("I", shader.read_bytes()).tolist()
    start = HEADER_WORDS
    while start < len(words):
        count, opcode = divmod(words[start], 1 << 16)
        yield opcode, words[start + 1 : start + count]
        start += count


def to_text(words: list[int]) -> str:
    return array("I", words).tobytes().rstrip(b"\0").decode()


def read_claims(shader: Path) -> Iterator[tuple[str, str]]:
    """Pairs of a struct's name and a C expression that must be true."""
    names: dict[int, str] = {}
    members: dict[tuple[int, int], str] = {}
    strides: dict[int, int] = {}
    # A module lists its names, then its decorations, then its types.
    for opcode, operands in read_instructions(shader):
        if opcode == OP_NAME:
            names[operands[0]] = to_text(operands[1:])
        elif opcode == OP_MEMBER_NAME:
            members[operands[0], operands[1]] = to_text(operands[2:])
        elif opcode == OP_DECORATE and operands[1] == ARRAY_STRIDE:
            strides[operands[0]] = operands[2]
        elif opcode == OP_MEMBER_DECORATE and operands[2] == OFFSET:
            name, member = names[operands[0]], members[operands[0], operands[1]]
            yield name, f"offsetof({name}, {member}) == {operands[3]}"
        elif opcode in (OP_TYPE_ARRAY, OP_TYPE_RUNTIME_ARRAY) and operands[0] in strides:
            if element := names.get(operands[1]):
                yield element, f"sizeof({element}) == {strides[operands[0]]}"


def main() -> int:
    split = sys.argv.index("--")
    folder, *shaders = map(Path, sys.argv[1:split])
    compile_command = [*sys.argv[split + 1 :], "-fsyntax-only", "-x", "c", "-"]
    claims = {claim: shader.stem for shader in shaders for claim in read_claims(shader)}
    checked_count, failed = 0, False
    for header in sorted(folder.rglob("*.h")):
        structs = re.findall(r"^BRUME_STRUCT\((\w+)\)", header.read_text(), re.MULTILINE)
        for unused in sorted(set(structs) - {name for name, _ in claims}):
            print(f"{header.name}: no shader keeps {unused} in memory")
        assertions = [
            f'_Static_assert({claim}, "in shader {shader}, {claim}");'
            for (name, claim), shader in claims.items()
            if name in structs
        ]
        if assertions:
            source = "\n".join(["#include <stddef.h>", f'#include "{header}"', *assertions])
            failed |= subprocess.run(compile_command, input=source, text=True).returncode != 0
            checked_count += len(assertions)
    print(f"Compared {checked_count} offsets and strides.")
    return 1 if failed or checked_count == 0 else 0


if __name__ == "__main__":
    sys.exit(main())

#!/usr/bin/env python3
"""Keeps the scene file's reference in step. With --check, it only names what is out of date.

docs/options.md gives the `render` part of docs/scene.schema.json. The schema gives each table in
docs/ that follows a line like `<!-- keys: model instance -->`, which names some of its `$defs`.
A default that no value can state ends a description, as " Default: WORDS".
"""

import argparse
import json
import re
import sys
from itertools import groupby
from pathlib import Path
from typing import Any

DOCS = Path(__file__).resolve().parent.parent / "docs"
SCHEMA = DOCS / "scene.schema.json"
COLUMNS = 120
TABLE = re.compile(r"^(<!-- keys: ([\w ]+) -->\n)(?:\|.*\n)*", re.MULTILINE)
OPTION = re.compile(r"^\| `(\w+)` \| (.*) \| (.*) \| (.*) \|$", re.MULTILINE)

Schema = dict[str, Any]


def parse_value(text: str) -> Any:
    try:
        return json.loads(text)
    except ValueError:
        return text


def option_type(takes: str) -> Schema:
    if takes == "true or false":
        return {"type": "boolean"}
    if number := re.fullmatch(r"a (whole )?number from (\S+) to (\S+)", takes):
        kind = "integer" if number[1] else "number"
        return {"type": kind, "minimum": json.loads(number[2]), "maximum": json.loads(number[3])}
    if re.fullmatch(r"\w+(, \w+)* or \w+", takes):
        return {"enum": [parse_value(choice) for choice in re.split(", | or ", takes)]}
    # The others have a spelling of their own, such as "1280x720" or [1280, 720].
    return {"type": ["string", "number", "array"]}


def option_schema(meaning: str, takes: str, default: str) -> Schema:
    schema = {"description": f"{meaning} It takes {takes}."} | option_type(takes)
    if value := re.fullmatch(r"`([^`]*)`", default):
        schema["default"] = parse_value(value[1])
    elif default:
        schema["description"] += f" Default: {default}"
    return schema


def add_options(schema: Schema) -> None:
    rows = OPTION.findall((DOCS / "options.md").read_text("utf-8"))
    options = {name: option_schema(*cells) for name, *cells in rows}
    schema["$defs"]["options"]["properties"] = options


def format_json(value: Any, indent: str = "", label: str = "") -> str:
    """Whatever fits on a line stays on one."""
    line = indent + label + json.dumps(value, ensure_ascii=False)
    if len(line) < COLUMNS or not isinstance(value, (dict, list)):
        return line
    inner = indent + "  "
    if isinstance(value, dict):
        ends, members = "{}", [format_json(item, inner, f'"{key}": ') for key, item in value.items()]
    else:
        ends, members = "[]", [format_json(item, inner) for item in value]
    return indent + label + ends[0] + "\n" + ",\n".join(members) + "\n" + indent + ends[1]


def describe(key: Schema) -> tuple[str, str]:
    meaning, _, default = key["description"].partition(" Default: ")
    if "default" in key:
        value = key["default"]
        default = f"`{value if isinstance(value, str) else json.dumps(value)}`"
    return meaning.removesuffix("."), default


def format_table(parts: list[Schema]) -> str:
    """Neighbours with one description share a row."""
    keys = [(name, *describe(key)) for part in parts for name, key in part["properties"].items()]
    lines = [f"| {parts[0].get('title', 'Key')} | Meaning | Default |", "|---|---|---|"]
    for meaning, group in groupby(keys, lambda key: key[1]):
        names, _, defaults = zip(*group)
        cells = [", ".join(f"`{name}`" for name in names), meaning]
        cells.append(defaults[0] if len(set(defaults)) == 1 else "; ".join(defaults))
        lines.append(f"| {' | '.join(cells)} |".replace("|  |", "| |"))
    return "\n".join(lines) + "\n"


def generate() -> dict[Path, str]:
    schema = json.loads(SCHEMA.read_text("utf-8"))
    add_options(schema)

    def refill(table: re.Match[str]) -> str:
        return table[1] + format_table([schema["$defs"][name] for name in table[2].split()])

    pages = {page: TABLE.sub(refill, page.read_text("utf-8")) for page in DOCS.glob("*.md")}
    return pages | {SCHEMA: format_json(schema) + "\n"}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true")
    checks = parser.parse_args().check
    stale = {path: text for path, text in generate().items() if path.read_text("utf-8") != text}
    for path, text in stale.items():
        if checks:
            print(f"docs/{path.name} is out of date: run tools/scene_reference.py")
        else:
            path.write_text(text, "utf-8")
    return 1 if checks and stale else 0


if __name__ == "__main__":
    sys.exit(main())

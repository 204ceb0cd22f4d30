"""A step of the build: writes the JSON files around it as one constant table, for engine/weights.pxd.

    python tabulate.py OUT.h

A folder or an object is a struct, and a list is an array. A name that starts with `_` is a remark.
"""

import json
import sys
from pathlib import Path
from typing import Any


def read(path: Path) -> Any:
    if not path.is_dir():
        return json.loads(path.read_text())
    return {each.stem: read(each) for each in sorted(path.iterdir()) if each.suffix in ("", ".json")}


def initializer(value: Any) -> str:
    if isinstance(value, dict):
        parts = [f".{name} = {initializer(part)}" for name, part in value.items() if not name.startswith("_")]
    elif isinstance(value, list):
        parts = [initializer(part) for part in value]
    else:
        return str(int(value))
    return "{" + ", \\\n".join(parts) + "}"


# A macro, as Cython defines its structs only after it has included every header.
Path(sys.argv[1]).write_text(
    "#define fc_find_weights(out) do { \\\n"
    f"static const struct fc_weights table = {initializer(read(Path(__file__).parent))}; \\\n"
    "*(out) = &table; } while (0)\n"
)

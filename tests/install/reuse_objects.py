"""reuse_objects.py BUILD COMPILER ARGUMENT...: a compiler launcher for CMake.

Where BUILD has compiled the same sources for the same target, and with the same options other than
those for optimisation and warnings, it copies that object. Otherwise it runs the compiler.
"""

import json
import os
import re
import shlex
import shutil
import sys
from pathlib import Path


def after(option: str, command: list[str]) -> str:
    return command[command.index(option) + 1]


def name_of(command: list[str]) -> str:
    """The object's target and file, whichever folder the generator compiles in."""
    return after("-o", command).rpartition("CMakeFiles/")[2]


def meaning(command: list[str]) -> tuple[str, set[str], list[str]]:
    source = Path(after("-c", command))
    is_batch = source.parent.name == "Unity"
    batch = re.findall(r'(\w+/\w+\.cpp)"', source.read_text()) if is_batch else []
    options = {word for word in command if re.match("-D(?!NDEBUG)|-f|-m|-std|--", word)}
    return os.path.realpath(command[0]), options, batch


def main(build: Path, command: list[str]) -> None:
    for entry in json.loads((build / "compile_commands.json").read_text()):
        earlier = shlex.split(entry["command"]) if name_of(command) in entry["command"] else []
        if earlier and name_of(earlier) == name_of(command):
            made = Path(entry["directory"], after("-o", earlier))
            if made.exists() and meaning(earlier) == meaning(command):
                shutil.copyfile(made, after("-o", command))
                return
    os.execvp(command[0], command)


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])

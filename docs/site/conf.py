"""Sphinx's settings for the site, whose source folder is the repository."""

import re
import sys
from pathlib import Path
from typing import Any
from unittest.mock import MagicMock

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "host/python"))
sys.dont_write_bytecode = True
# The docstrings are all in Python, so the compiled module need not be built.
sys.modules["lanepack._core"] = MagicMock()

project = "lanepack"
root_doc = "docs/site/index"
include_patterns = ["*.md", "docs/**"]
extensions = ["breathe", "myst_parser", "sphinx.ext.autodoc"]
html_theme = "furo"
html_show_copyright = False
myst_heading_anchors = 3
default_role = "code"

breathe_projects = {"lanepack": str(ROOT / "build/site/xml")}
breathe_default_project = "lanepack"


def include_headers(_app: Any, _page: str, source: list[str]) -> None:
    """Turns each `<!-- headers: NAME... -->` into those headers' public declarations."""
    sections = (
        "briefdescription detaileddescription innerclass enum typedef func define public-type "
        "public-func public-static-func public-attrib public-static-attrib"
    )
    directive = rf"```{{eval-rst}}\n.. doxygenfile:: \1.hpp\n   :sections: {sections}\n```\n"
    source[0] = re.sub(
        "<!-- headers: (.*)-->", lambda found: re.sub(r"(\w+) ", directive, found[1]), source[0]
    )


def setup(app: Any) -> None:
    app.connect("source-read", include_headers)

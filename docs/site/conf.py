"""Sphinx's settings for the site, whose source folder is the repository."""

import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "host/python"))
sys.dont_write_bytecode = True

project = "lanepack"
root_doc = "docs/site/index"
include_patterns = ["*.md", "docs/**"]
extensions = ["breathe", "myst_parser", "sphinx.ext.autodoc"]
html_theme = "furo"
html_show_copyright = False
myst_heading_anchors = 3
default_role = "code"

autodoc_mock_imports = ["lanepack._core"]
breathe_projects = {"lanepack": str(ROOT / "build/site/xml")}
breathe_default_project = "lanepack"

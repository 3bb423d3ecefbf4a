"""Sphinx's settings for the manual. `make docs` builds it, and neither step needs a network."""

import re

from docutils import nodes
from docutils.utils.math.latex2mathml import tex2mathml
from sphinx.application import Sphinx
from sphinx.writers.html5 import HTML5Translator

import wordlesim

project = "wordlesim"
author = "the wordlesim authors"
copyright = f"2026 {author}"
version = release = wordlesim.__version__

extensions = [
    "myst_parser",
    "sphinx.ext.autodoc",
    "sphinx.ext.autosummary",
    "sphinx.ext.napoleon",
    "sphinx_click",
]
templates_path = ["_templates"]
exclude_patterns = ["_templates"]

myst_enable_extensions = ["dollarmath"]
myst_dmath_allow_space = False
myst_heading_anchors = 4

default_role = "literal"  # Docstrings put code between single backticks, as Markdown does.
autodoc_typehints = "description"
autodoc_typehints_description_target = "documented_params"
autodoc_member_order = "bysource"
autoclass_content = "class"
napoleon_google_docstring = False
napoleon_use_ivar = True
# Some file systems cannot tell this page from that of the function `study`.
autosummary_filename_map = {"wordlesim.Study": "wordlesim.Study-class"}

html_theme = "pydata_sphinx_theme"
html_title = f"wordlesim {release}"
html_math_renderer = "mathml"
html_show_sourcelink = False
html_theme_options = {"header_links_before_dropdown": 7, "navbar_align": "left"}
html_sidebars = {page: [] for page in ("index", "examples", "changelog")}

PAGES_OF_ROOT_FILES = {
    "README.md": "index.md",
    "CHANGELOG.md": "changelog.md",
    "CONTRIBUTING.md": "developer/contributing.md",
}


def link_root_files_to_their_pages(app: Sphinx, name: str, source: list[str]) -> None:
    """Point a link such as ../CHANGELOG.md to the page that shows the file."""
    for file, page in PAGES_OF_ROOT_FILES.items():
        source[0] = re.sub(rf"\]\(((?:\.\./)*)\.\./{re.escape(file)}", rf"](\1{page}", source[0])


def write_mathml(writer: HTML5Translator, node: nodes.Element) -> None:
    """Write a formula as MathML, which browsers show without loading a script."""
    writer.body.append(tex2mathml(node.astext(), as_block=isinstance(node, nodes.math_block)))
    raise nodes.SkipNode


def setup(app: Sphinx) -> None:
    app.connect("source-read", link_root_files_to_their_pages)
    app.add_html_math_renderer("mathml", (write_mathml, None), (write_mathml, None))

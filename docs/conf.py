"""Sphinx's settings for the manual, which needs no network to be built or read."""

import re

import click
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
smartquotes = False  # It would turn the two hyphens of an option into a dash.

default_role = "literal"  # Docstrings put code between single backticks, as Markdown does.
autodoc_typehints = "description"
autodoc_typehints_description_target = "documented_params"
autodoc_member_order = "groupwise"
toc_object_entries_show_parents = "hide"
napoleon_google_docstring = False
napoleon_custom_sections = [("Attributes", "params_style")]
# Some file systems cannot tell this page from that of the function `study`.
autosummary_filename_map = {"wordlesim.Study": "wordlesim.Study-class"}

html_theme = "pydata_sphinx_theme"
html_title = f"wordlesim {release}"
html_math_renderer = "mathml"
html_show_sourcelink = False
html_static_path = ["_static"]
html_css_files = ["manual.css"]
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


def hide_private_parameters(
    app: Sphinx,
    kind: str,
    name: str,
    thing: object,
    options: object,
    signature: str | None,
    returns: str | None,
) -> tuple[str | None, str | None]:
    """Leave out the parameters whose names start with an underscore."""
    return signature and re.sub(r", _\w+(=[^,)]*)?", "", signature), returns


def show_unwrapped_help_as_code(app: Sphinx, context: click.Context, lines: list[str]) -> None:
    """Make code blocks of the paragraphs that click does not wrap, such as a command's example.

    sphinx-click starts each of their lines with a bar.
    """
    text = "\n".join(lines)
    text = re.sub(r"(?m)^\| (Examples?):$", r".. rubric:: \1\n", text)
    text = text.replace("\n\n| ", "\n\n.. code-block:: text\n\n| ")
    lines[:] = re.sub(r"(?m)^\| ", "   ", text).split("\n")


def put_dashes_after_parameters(app: Sphinx, page: nodes.document) -> None:
    """Sphinx writes two hyphens there, and leaves it to `smartquotes` to make them a dash."""
    for text in list(page.findall(nodes.Text)):
        if " -- " in text and isinstance(text.parent, nodes.paragraph):
            text.parent.replace(text, nodes.Text(text.replace(" -- ", " – ")))


def write_mathml(writer: HTML5Translator, node: nodes.Element) -> None:
    """Write a formula as MathML, which browsers show without loading a script."""
    is_block = isinstance(node, nodes.math_block)
    formula = tex2mathml(node.astext(), as_block=is_block)
    writer.body.append(f"<p>{formula}</p>" if is_block else formula)
    raise nodes.SkipNode


def setup(app: Sphinx) -> None:
    app.connect("source-read", link_root_files_to_their_pages)
    app.connect("autodoc-process-signature", hide_private_parameters)
    app.connect("sphinx-click-process-description", show_unwrapped_help_as_code)
    app.connect("doctree-read", put_dashes_after_parameters)
    app.add_html_math_renderer("mathml", (write_mathml, None), (write_mathml, None))

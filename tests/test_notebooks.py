"""What a fresh Jupyter kernel shows."""

import pickle
from pathlib import Path

import pytest

import wordlesim as ws
from wordlesim import hangman, plots

EXAMPLE = Path(__file__).parents[1] / "examples" / "study.ipynb"


@pytest.fixture
def nbformat():
    pytest.importorskip("nbclient")
    return pytest.importorskip("nbformat")


def shown(notebook):
    """For each code cell, what each of its outputs holds."""
    cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    return [[output.get("data", output) for output in cell.outputs] for cell in cells]


def execute(notebook):
    from nbclient import execute

    return shown(execute(notebook))


@pytest.mark.exhaustive
def test_the_example_is_stored_with_the_outputs_that_it_gives(nbformat):
    def without_pictures(cells):
        return [[(sorted(data), data["text/plain"]) for data in cell] for cell in cells]

    notebook = nbformat.read(EXAMPLE, 4)
    stored = shown(notebook)
    assert sum("image/png" in data for cell in stored for data in cell) == 2
    assert without_pictures(execute(notebook)) == without_pictures(stored)


def test_progress_is_a_widget(nbformat):
    code = "import wordlesim as ws; ws.simulate(ws.Robot('answers'), 'answers', progress=True);"
    ((bar,),) = execute(nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code)]))
    assert "application/vnd.jupyter.widget-view+json" in bar


def test_words_stay_text_in_a_display():
    page = ws.Game(["<b>", "<i>", "a&b"]).strategy()._repr_html_()
    assert "&lt;b&gt;" in page
    assert "<b>" not in page


def test_dollars_in_a_name_are_no_formula():
    name, result = r"$\price$", ws.simulate(ws.Robot(["ab", "cd"]), ["ab"])
    assert plots.study({name: result})._repr_png_().startswith(b"\x89PNG")
    figure = plots.hangman({name: hangman.Solver(["ab", "cd"]).evaluate()})
    assert pickle.loads(pickle.dumps(figure))._repr_png_().startswith(b"\x89PNG")


def test_hangmans_legend_lies_outside_its_panels():
    figure = plots.hangman({"entropy": hangman.Solver(["ab", "cd"]).evaluate()})
    figure.draw_without_rendering()
    (legend,) = figure.legends
    assert not any(legend.get_window_extent().overlaps(axes.bbox) for axes in figure.axes)

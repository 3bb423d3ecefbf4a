"""Totals and other text below a tree."""

import pytest

import wordlesim as ws
from tests.test_cases import CASES

PATHS = "crane\ncrane,moist\ncrane,moist,hoist\ncrane,float\n"
SELBY = (
    "crane GGGGG1\n      BBBBB1 moist GGGGG2\n                   BGGGG2 hoist GGGGG3\n"
    "      BBYBB1 float GGGGG2\n"
)


def test_a_real_footer_is_noted():
    with pytest.warns(ws.WordleSimWarning, match="footer, from line 6") as notes:
        assert ws.Tree.load(CASES / "tree-footer.csv").total == 8
    assert len(notes) == 1


@pytest.mark.parametrize("tree", [PATHS, PATHS.replace(",", ";"), PATHS.replace(",", "\t"), SELBY])
@pytest.mark.parametrize(
    "footer",
    ["total,8", "\nTotal: 8\nMean: 2.0", "\nmade by hand", "4 words, 8 guesses", "\nmean,2.000"],
)
def test_other_footers(tmp_path, tree, footer):
    (tmp_path / "tree").write_text(tree + footer)
    with pytest.warns(ws.WordleSimWarning, match="footer"):
        assert ws.Tree.load(tmp_path / "tree").total == 8


@pytest.mark.parametrize(
    "text",
    [
        *(PATHS + end for end in ("\nslate,joist", "\ncrne,joist", "cra", "\nslate")),
        PATHS + "\ntotal=8\ncrane,slate",
        SELBY + "\n      BBY",
    ],
)
def test_a_path_is_never_taken_for_a_footer(tmp_path, text):
    (tmp_path / "tree").write_text(text)
    with pytest.raises(ws.WordleSimError, match="line"):
        ws.Tree.load(tmp_path / "tree")


def test_a_file_with_only_stray_scores_is_no_empty_tree(tmp_path):
    (path := tmp_path / "tree.txt").write_text("```ab G1 aa GG2\n")
    with pytest.raises(ws.WordleSimError, match="has no paths"):
        ws.Tree.load(path)


@pytest.mark.parametrize(
    "text",
    [
        "cigar,NA\ncigar,humph",
        "cigar,NULL\ncigar,humph",
        ",0,1\n0,cigar,\n1,cigar,humph",
        '"","V1","V2"\n"1","cigar",NA\n"2","cigar","humph"',
    ],
)
def test_paths_as_r_and_pandas_write_them(tmp_path, text):
    (path := tmp_path / "tree.csv").write_text(text)
    assert list(ws.Tree.load(path)) == [("cigar",), ("cigar", "humph")]

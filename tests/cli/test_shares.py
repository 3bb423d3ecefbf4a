import json

FEED = """Wordle 1 2/6
⬛🟨⬛⬛🟩
🟩🟩🟩🟩🟩

Byrdle 9 1/6
🟩🟩🟩🟩🟩

Wordle 2 2/6
🟩🟩🟩🟩🟨
🟩🟩🟩🟩🟩"""


def test_each_puzzle_is_reported_on_its_own(cli, tmp_path):
    (tmp_path / "feed.txt").write_text(FEED, "utf-16")
    status, out, err = cli("shares", tmp_path / "feed.txt", "--json")
    assert (status, [report["number"] for report in json.loads(out)]) == (0, [1, 2])
    assert "Skipped 1 grid from other games." in err
    assert "Wordle 1: the evidence is too thin" in err
    assert cli("shares", "--number", 2, stdin=FEED).out.startswith("Wordle 2, 1 share\n")


def test_nothing_found_or_nothing_left_exits_1(cli):
    for arguments, stdin, cause in [
        ([], "hello", "no Wordle share was found"),
        (["--number=3"], FEED, "no share is of puzzle 3"),
        (["--number=2", "--strict"], FEED, "without --strict they are tolerated"),
    ]:
        status, _, err = cli("shares", *arguments, stdin=stdin)
        assert (status, cause in err) == (1, True)


def test_a_file_cut_inside_a_square_keeps_its_other_shares(cli, tmp_path):
    (tmp_path / "feed.txt").write_bytes(FEED.encode()[:-2])
    assert cli("shares", tmp_path / "feed.txt").out.startswith("Wordle 1, 1 share\n")

"""No command replaces a file that is not its own to replace, and no run reads its own output."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
from support import COMMAND, OPENING, SAMPLES, file, hive

import hivecli
from hivecli.jobs import fix
from hivecli.report.baseline import Baseline
from hivecli.writing import replacing
from hivecli.writing.files import NamedFile, Refusal

SHORT, LONG = "1. wS1\n2. bG1 -wS1\n", "".join(f"{move}\n" for move in OPENING)
needs_owners = pytest.mark.skipif(os.name == "nt", reason="Windows has no such owners")


def count(path):
    return len(list(hivecli.read(path)))


def refused(path, *args):
    """The reason that a run gives for leaving a file alone, which --force then replaces."""
    before = Path(path).read_bytes()
    result = hive(*args)
    assert (result.exit_code != 0, Path(path).read_bytes()) == (True, before)
    reason = result.stderr.partition(f"{Path(path).name} is left as it was: ")[2]
    assert "--force" in reason
    assert hive(*args, "--force").exit_code == 0
    assert Path(path).read_bytes() != before
    return reason


# Names that hive chooses


@pytest.mark.parametrize("command", [["convert"], ["annotate", "--plies", "1"]])
def test_an_output_that_was_edited_is_somebodys(here, command):
    run = [*command, file("game.txt", SHORT), "--to", "text", "--out-dir", "notes"]
    assert hive(*run).exit_code == 0
    file("notes/game.txt", Path("notes/game.txt").read_text() + "{mine}\n")
    assert "edited" in refused("notes/game.txt", *run)
    assert hive(*run).exit_code == 0


def test_a_strangers_file_stays_and_the_rest_are_written(here):
    for name in "abc":
        file(f"in/{name}.txt", SHORT)
    file("out/b.pgn", LONG)
    result = hive("convert", "in", "--to", "pgn", "--out-dir", "out")
    assert (result.exit_code, Path("out/b.pgn").read_text()) == (1, LONG)
    assert [count(f"out/{name}.pgn") for name in "ac"] == [1, 1]


def test_one_folders_file_does_not_replace_anothers(here):
    file("spring/round1.txt", SHORT), file("autumn/round1.txt", LONG)
    assert hive("convert", "spring", "--to", "pgn", "--out-dir", "out").exit_code == 0
    reason = refused("out/round1.pgn", "convert", "autumn", "--to", "pgn", "--out-dir", "out")
    assert os.path.join("spring", "round1.txt") in reason


def test_a_source_is_the_same_from_any_folder_and_after_a_move(here, monkeypatch):
    file("old/in/a.txt", SHORT)
    assert hive("convert", "old/in", "--to", "pgn", "--out-dir", "old/out").exit_code == 0
    os.rename("old", "new")
    monkeypatch.chdir("new/in")
    file("a.txt", LONG)
    assert hive("convert", "a.txt", "--to", "pgn", "--out-dir", "../out").exit_code == 0
    assert next(hivecli.read("../out/a.pgn")).moves == OPENING


def test_a_file_with_the_new_bytes_becomes_hives_own(here):
    run = ["convert", file("a.txt", SHORT), "--to", "pgn", "--out-dir", "out"]
    hive(*run)
    os.unlink("out/.hive-published")
    assert hive(*run).exit_code == 0
    file("a.txt", LONG)
    assert hive(*run).exit_code == 0


def test_make_sees_that_an_unchanged_output_is_up_to_date(here):
    run = ["convert", file("a.txt", SHORT), "--to", "pgn", "--out-dir", "out"]
    hive(*run)
    os.utime("out/a.pgn", (1e9, 1e9))
    hive(*run)
    assert os.path.getmtime("out/a.pgn") >= os.path.getmtime("a.txt")
    assert len(Path("out/.hive-published").read_text().splitlines()) == 1


def test_a_new_source_of_the_same_name_leaves_its_neighbour_its_file(here):
    file("in/a.txt", SHORT)
    hive("convert", "in", "--to", "pgn", "--out-dir", "out")
    file("in/a.hive", LONG)
    assert hive("convert", "in", "--to", "pgn", "--out-dir", "out").exit_code == 0
    assert [len(next(hivecli.read(f"out/{n}.pgn")).moves) for n in ("a", "a.hive")] == [2, 6]


def test_force_replaces_a_page_that_was_edited(here):
    run = ["print", file("a.txt", SHORT), "--out-dir", "site"]
    hive(*run)
    file("site/index.html", "mine")
    refused("site/index.html", *run)


# A run does not read its own output


def test_a_merged_file_does_not_grow(here):
    file("g/a.txt", SHORT)
    for games in (1, 1, 2, 2):
        if games == 2:
            file("g/b.txt", LONG)
        result = hive("convert", "g", "-o", "g/all.pgn")
        assert (result.exit_code, "skipped" in result.stderr) == (0, False)
        assert count("g/all.pgn") == games


def test_a_merged_file_keeps_a_game_whose_source_has_gone(here):
    file("g/a.txt", SHORT), file("g/b.txt", LONG)
    hive("convert", "g", "-o", "g/all.pgn")
    os.unlink("g/b.txt")
    assert "1 game" in refused("g/all.pgn", "convert", "g", "-o", "g/all.pgn")


def test_a_file_that_is_not_read_is_not_cut_as_asked(here):
    file("g/a.txt", SHORT), file("g/b.txt", LONG)
    assert "1 game" in refused("g/b.txt", "convert", "g", "--ply", "2", "-o", "g/b.txt")


REPORTS = ["list", "stats", "explore", "validate", "moves", "print"]


@pytest.mark.parametrize("name", ["out.txt", "out.csv", "out.json"])
@pytest.mark.parametrize("command", REPORTS)
def test_a_report_inside_its_input_is_written_again_and_never_read(here, command, name):
    file("g/a.txt", LONG + "1-0\n")
    for other in ("b", "c"):
        assert hive(command, "g", "-o", f"g/{name}").exit_code == 0
        first = Path("g", name).read_bytes()
        assert hive(command, "g", "-o", f"g/{name}").exit_code == 0
        assert Path("g", name).read_bytes() == first
        file(f"g/{other}.txt", SHORT)


@pytest.mark.parametrize("command", REPORTS)
@pytest.mark.parametrize("text", [LONG, SHORT + "3. wQ bG1-\n"], ids=["valid", "broken"])
def test_a_report_does_not_replace_a_record_in_its_input(here, command, text):
    file("g/a.txt", SHORT), file("g/b.txt", text)
    assert "1 game" in refused("g/b.txt", command, "g", "-o", "g/b.txt")


def test_a_diff_does_not_read_its_own_report(here):
    file("a/game.txt", SHORT), file("b/game.txt", SHORT)
    for _ in range(2):
        assert hive("diff", "a", "b", "-o", "a/diff.txt").exit_code == 0


@pytest.mark.parametrize(
    "publish", [["print", "g"], ["convert", "g", "--to", "sgf"]], ids=["site", "records"]
)
def test_what_hive_published_inside_a_folder_is_passed_over(here, publish):
    file("g/a.txt", SHORT)
    hive(*publish, "--out-dir", "g/out")
    assert (count("g"), count("g/out")) == (1, 1)
    assert "hive wrote it" in hive("validate", "g", "--verbose").stderr


def test_somebodys_record_in_a_published_folder_is_still_checked(here):
    hive("print", file("club/lessons/a.txt", SHORT), "-o", "club/lessons/a.md")
    hive("convert", "club/lessons", "--to", "text", "--out-dir", "club/copies")
    assert Path("club/lessons/.hive-published").exists()
    assert count("club") == 1
    file("club/copies/a.txt", SHORT + "3. wQ bG1-\n")
    assert hive("validate", "club").exit_code == 1


def test_a_site_in_the_folder_of_its_records_does_not_grow(here):
    file("g/a.txt", SHORT)
    for _ in range(2):
        assert "1 game written" in hive("print", "g", "--out-dir", "g").stderr


def test_split_does_not_write_into_the_folder_that_it_reads(here):
    file("g/a.txt", SHORT)
    assert hive("convert", "g", "--to", "pgn", "--split", "g").exit_code == 2
    assert os.listdir("g") == ["a.txt"]


# The file that -o names


@pytest.mark.parametrize(
    "command",
    [["convert", "--player", "nobody"], ["mine"], ["list", "--player", "nobody"]],
    ids=lambda command: command[0],
)
def test_nothing_to_write_empties_no_file(here, command):
    run = [*command, file("a.txt", SHORT), "-o", "out.txt"]
    assert [hive(*run).exit_code for _ in range(2)] == [0, 0]
    assert "nothing to write" in refused(file("out.txt", LONG), *run)


@pytest.mark.parametrize("command", ["convert", "annotate", "list", "moves"])
@pytest.mark.parametrize("output", ["a.txt", "out.txt"])
def test_force_does_not_act_after_a_failure(here, command, output):
    broken = "1. wX1\n"
    file("a.txt", broken), file("out.txt", broken)
    assert hive(command, "a.txt", "-o", output, "--force").exit_code != 0
    assert Path(output).read_text() == broken


@pytest.mark.parametrize("command", ["convert", "annotate", "list", "moves"])
def test_force_does_not_act_when_only_some_inputs_could_be_read(here, command):
    file("a.txt", SHORT), file("out.txt", LONG)
    result = hive(command, "a.txt", "missing.txt", "-o", "out.txt", "--force")
    assert (result.exit_code, Path("out.txt").read_text()) == (2, LONG)
    assert "out.txt is not written" in result.stderr


def test_a_file_that_changed_meanwhile_is_left(here):
    path = file("a.txt", SHORT)
    with NamedFile("a.txt") as first, NamedFile("a.txt") as second:
        first.write(LONG), second.write("the later run")
        first.commit()
        with pytest.raises(Refusal, match="changed while hive ran"):
            second.commit(lambda _: ["what the first run added"])
        with pytest.raises(Refusal, match="changed while hive ran"):
            second.commit()
    assert (path.read_text(), os.listdir()) == (LONG, ["a.txt"])


def test_no_run_gets_in_between_the_last_look_and_the_replacement(here, monkeypatch):
    file("a.txt", SHORT)
    replace = os.replace
    with NamedFile("a.txt") as first, NamedFile("a.txt") as second:

        def interrupted(*paths):
            monkeypatch.setattr(os, "replace", replace)
            with pytest.raises(Refusal, match="another run is writing it"):
                second.commit()
            replace(*paths)

        monkeypatch.setattr(os, "replace", interrupted)
        first.write(LONG)
        first.commit()
    assert (Path("a.txt").read_text(), os.listdir()) == (LONG, ["a.txt"])


@pytest.mark.slow
def test_of_two_runs_in_place_no_update_is_lost_in_silence(here):
    file("a.pgn", (SAMPLES / "games.pgn").read_text("utf-8") * 5)
    command = [*COMMAND, "convert", "a.pgn", "-o", "a.pgn", "--set-tag"]
    runs = {tag: subprocess.Popen([*command, f"{tag}=yes"]) for tag in ("One", "Two")}
    done = {tag for tag, run in runs.items() if run.wait(120) == 0}
    assert done
    assert done == next(hivecli.read("a.pgn")).tags.keys() & runs.keys()


def test_fix_leaves_a_file_that_is_edited_just_after_it_is_read(here, monkeypatch):
    path, edited = Path(shutil.copyfile(SAMPLES / "broken/slip.txt", "a.txt")), fix._edited

    def and_edited_by_somebody(*arguments):
        with path.open("a") as text:
            text.write("{mine}\n")
        return edited(*arguments)

    monkeypatch.setattr(fix, "_edited", and_edited_by_somebody)
    assert hive("fix", "--write", "--guess", path).exit_code == 1
    assert path.read_text().endswith("{mine}\n")


def test_a_baseline_that_another_run_updated_meanwhile_is_left(here):
    late = Baseline("known.tsv", True, ["a.txt"], proves=False)
    hive("validate", file("b.txt", "1. wX1\n"), "--baseline", "known.tsv", "--update-baseline")
    with pytest.raises(Refusal):
        late.save(True)
    assert "b.txt" in Path("known.tsv").read_text("utf-8")


@needs_owners
@pytest.mark.parametrize("may_give_away", [True, False])
def test_a_replaced_file_keeps_its_owner(here, monkeypatch, may_give_away):
    if os.geteuid():
        pytest.skip("only root can make a file of somebody else's")
    path = file("a.txt", "ws1")
    os.chown(path, 1234, 5678)
    if not may_give_away:
        monkeypatch.setattr(shutil, "chown", lambda *_: os.stat("refused"))
    assert hive("convert", path, "-o", path).exit_code == 0
    assert (path.stat().st_uid, path.stat().st_gid, path.read_text()) == (1234, 5678, "1. wS1\n")
    assert os.listdir() == ["a.txt"]


# A rewrite hides no fault

SKIPPED_ROWS = "".join(
    f"{n}. {move}\n" for n, move in zip([1, 2, 3, 4, 7, 8], OPENING, strict=True)
)


@pytest.mark.parametrize(
    ("text", "code"),
    [
        (SKIPPED_ROWS, "numbering"),
        ("Base;InProgress;White[9];wS1;bG1 -wS1\n", "header-mismatch"),
    ],
)
def test_a_rewrite_in_place_hides_no_fault(here, text, code):
    assert code in refused(file("a.txt", text), "convert", "a.txt", "-o", "a.txt")
    assert hive("convert", file("a.txt", text), "-o", "a.txt", "--ignore", code).exit_code == 0


def test_a_game_in_utf_8_is_not_garbled_for_the_sake_of_its_neighbours(here):
    old, new = (f'[White "{name}"]\n{SHORT}\n' for name in ("José", "Müller"))
    Path("a.txt").write_bytes(old.encode("cp1252") + new.encode())
    assert "game 2" in refused("a.txt", "convert", "a.txt", "--encoding", "cp1252", "-o", "a.txt")


def test_a_fault_may_go_with_what_is_asked_to_go(here):
    assert hive("convert", file("a.txt", SKIPPED_ROWS), "--ply", "2", "-o", "a.txt").exit_code == 0
    file("a.txt", '[Reslt "1-0"]\n' + SHORT)
    assert hive("validate", "a.txt", "--deny", "near-miss").exit_code == 1
    assert hive("convert", "a.txt", "--drop-tag", "Reslt", "-o", "a.txt").exit_code == 0


@pytest.mark.parametrize("keep", ["first", "fullest"])
def test_games_with_other_results_are_no_repeats(keep):
    text = "\n".join(SHORT + result + "\n" for result in ["1-0", "0-1", "1-0", "0-1", "*"])
    result = hive("convert", "-", "--to", "text", "--unique", "--keep", keep, input=text)
    assert [game.result for game in hivecli.parse(result.stdout)] == ["white", "black"]
    assert result.stderr.count("with another result") == 1


@pytest.mark.parametrize("options", [[], ["--sort", "Event", "--reverse"], ["--to", "uhp"]])
def test_in_place_each_game_is_compared_with_only_a_few(here, monkeypatch, options):
    file("a.txt", "\n".join(f'[Event "{n}"]\n{SHORT}' for n in range(60)))
    calls, losses = [], replacing.losses
    monkeypatch.setattr(replacing, "losses", lambda *games: calls.append(1) or losses(*games))
    result = hive("convert", "a.txt", "-o", "a.txt", "--set-tag", "Site=here", *options)
    assert result.exit_code == ("uhp" in options)
    assert 60 <= len(calls) <= 60 * 24


# A game that is not written fails the run

ULTIMATE = '(;GM[27]SU[hive-ultimate]P0[id "a"]P1[id "b"];P0[0 Start P0])'


@pytest.mark.parametrize(
    "command",
    [["convert", "-o", "o.pgn"], ["annotate", "-o", "o.pgn"], ["print", "--out-dir", "site"]],
    ids=lambda command: command[0],
)
def test_an_unsupported_game_that_is_not_written_fails_the_run(here, command):
    file("g/a.txt", SHORT), file("g/b.sgf", ULTIMATE)
    result = hive(*command, "g")
    assert (result.exit_code, "unsupported" in result.stderr) == (1, True)
    assert hive(*command, "g", "--ignore", "unsupported").exit_code == 0

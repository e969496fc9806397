"""What one command teaches holds for the next."""

import inspect
import json
import os
import re
import shutil
import zipfile
from collections import defaultdict
from pathlib import Path

import click
import pytest
from support import REPEATED, SAMPLES, hive, objects, process

import hivecli
from hivecli.cli import COMMANDS, cli
from hivecli.cli.command import HEADINGS

GAMES = SAMPLES / "games.pgn"
PUZZLE = SAMPLES / "puzzles/beetle.txt"
# What each command needs beside its paths, to have something to say and to say it quickly.
NEEDS = {
    "convert": ["--to", "uhp"],
    "annotate": ["--plies", "1"],
    "mine": ["--plies", "1", "--last", "1"],
    "solve": ["--plies", "1", "--format", "text"],
    "fix": ["--format", "json"],
    "perft": ["1"],
}
BATCH = [name for name in COMMANDS if name != "edit"]
READERS = [name for name in BATCH if name != "diff"]


def options_of(name):
    return [
        param for param in cli.get_command(None, name).params if isinstance(param, click.Option)
    ]


def run(name, paths, *options):
    return hive(name, *paths, *NEEDS.get(name, []), *options)


@pytest.fixture
def two(here):
    """Two files, each with a puzzle from a game that was won: Ann's, and Bob's."""
    for name, game in zip(("Ann", "Bob"), hivecli.read(GAMES), strict=False):
        game.tags["White"] = name
        game.claim(game.end.parent, 1)
        Path(f"{name}.txt").write_text(game.write("text"), "utf-8")
    return ["Ann.txt", "Bob.txt"]


def test_a_shared_option_has_one_name_meaning_and_help():
    uses = defaultdict(set)
    names = defaultdict(set)
    for command in COMMANDS:
        for option in options_of(command):
            if command == "diff" and option.opts[0] in ("--position", "--all"):
                continue  # the two that have a meaning of their own there, as the manual says
            meaning = (option.name, option.is_flag, option.multiple, option.heading, option.help)
            for flag in option.opts:
                uses[flag].add((tuple(option.opts), *meaning))
            names[option.name].add(option.opts[0])
    assert len(uses) > 60
    assert [flag for flag, meanings in uses.items() if len(meanings) > 1] == []
    assert [flags for flags in names.values() if len(flags) > 1] == []


@pytest.mark.parametrize("name", BATCH)
def test_every_command_has_the_input_the_filters_and_an_output(name):
    flags = {flag for option in options_of(name) for flag in option.opts}
    reading = {"--from", "--encoding", "--rules", "--game", "--shard", "--jobs", "--verbose"}
    judging = {"--ignore", "--deny", "--strict"}
    choosing = {"--player", "--result", "--since", "--opening", "--tag", "--without-tag", "--goal"}
    assert flags >= reading | judging | choosing | {"-o"}


@pytest.mark.parametrize("name", COMMANDS)
def test_no_command_takes_its_options_as_a_bag(name):
    function = inspect.unwrap(cli.get_command(None, name).callback)
    kinds = {parameter.kind for parameter in inspect.signature(function).parameters.values()}
    assert kinds == {inspect.Parameter.POSITIONAL_OR_KEYWORD}


@pytest.mark.parametrize("name", BATCH)
def test_help_has_the_commands_own_options_first(name):
    text = hive(name, "--help").stdout
    headings = re.findall(r"(?m)^([A-Z].*):$", text)
    assert headings == [heading for heading in HEADINGS if heading in headings]
    assert (headings[0], len(headings) >= 4) == ("Options", True)
    assert "--player NAME" in text.partition(HEADINGS[-1])[2]


@pytest.mark.parametrize("name", READERS)
def test_a_filter_over_two_paths_gives_what_one_path_gives(two, name):
    options = ["--format", "json"] if name in ("validate", "verify", "moves") else []
    alone, both = run(name, two[1:], *options), run(name, two, *options)
    chosen = run(name, two, "--without-tag", "White=a*", *options)
    assert (alone.exit_code, both.exit_code, chosen.exit_code) == (0, 0, 0)
    assert chosen.stdout.removeprefix("Bob.txt, game 1:\n") == alone.stdout
    assert both.stdout != alone.stdout


@pytest.mark.parametrize("name", BATCH)
def test_o_gets_what_standard_output_would(two, name):
    paths = two if name == "diff" else two[:1]
    shown, written = run(name, paths), run(name, paths, "-o", "out.log")
    assert (written.exit_code, written.stdout) == (shown.exit_code, "")
    assert Path("out.log").read_bytes() == shown.stdout_bytes != b""


@pytest.mark.parametrize(
    ("name", "file", "style"),
    [("list", "a.csv", "csv"), ("stats", "a.JSON", "json"), ("validate", "a.md", "markdown")],
)
def test_the_name_of_o_chooses_the_format(two, name, file, style):
    run(name, two, "-o", file)
    assert Path(file).read_bytes() == run(name, two, "--format", style).stdout_bytes


@pytest.mark.parametrize("name", ["validate", "verify", "print", "moves", "solve", "perft", "fix"])
def test_a_filter_that_leaves_nothing_is_no_success(two, name):
    assert run(name, two, "--player", "nobody").exit_code == 2


def test_a_filter_never_hides_a_broken_game(two):
    result = hive("validate", *two, SAMPLES / "broken/pinned.txt", "--player", "Ann")
    assert result.exit_code == 1
    assert result.stdout.endswith("2 games: 1 valid, 1 invalid; 1 game left out by the filters.\n")


@pytest.mark.parametrize("ply", [None, 0, 1, 2])
def test_ply_is_the_same_position_everywhere(ply):
    (game,) = hivecli.read(PUZZLE)
    board, at = game.board(ply), [] if ply is None else ["--ply", ply]
    assert board.moves == [move.move for move in game.solution[: ply or 0]]
    assert hive("moves", PUZZLE, *at).stdout.splitlines() == board.legal_moves()
    assert hive("perft", PUZZLE, 1, *at).stdout == f"{len(board.legal_moves())}\n"
    assert hive("convert", PUZZLE, "--to", "hop", *at).stdout == board.hop() + "\n"
    assert hive("print", PUZZLE, *at).stdout == game.draw(ply=ply)
    (answer,) = objects(hive("solve", PUZZLE, "--plies", 1, "--format", "json", *at))
    assert answer["winning_moves"] == [line[0] for line in board.solve(1)]


def test_a_ply_that_one_game_lacks_leaves_out_that_game():
    result = hive("moves", GAMES, "--game", "1-2", "--ply", "40")
    assert (result.exit_code, result.stdout.splitlines()[0]) == (1, f"{GAMES}, game 1:")
    assert "game 2 is left out: --ply 40 is out of range: the game has 30 plies" in result.stderr


def test_print_draws_every_game_that_is_asked_for(here):
    assert len(re.findall(r", game \d:\n", hive("print", GAMES, "--game", "1-5").stdout)) == 5
    assert "this is the first" in hive("print", GAMES).stderr
    assert hive("print", GAMES, "--game", "1-5", "-o", "a.svg").exit_code == 2
    assert os.listdir() == []


@pytest.mark.parametrize(
    ("options", "note"),
    [
        (["--columns", "Evnt"], "no game has a tag called Evnt; did you mean Event?"),
        (["--sort", "lenght"], "no game has a tag called lenght; did you mean length?"),
        (["--tag", "Whte=x"], "no game has a tag called Whte; did you mean White?"),
        (["--sort", "goal"], "no game has a value for goal"),
        (["--columns", "+zzz"], "no game has a tag called zzz; there are Black, Date"),
    ],
)
def test_a_name_that_no_game_has_gets_a_note(options, note):
    assert f"hive: {note}" in hive("list", GAMES, *options).stderr
    assert hive("list", GAMES, "--columns", "+event", "--sort", "type,length").stderr == ""


@pytest.mark.parametrize("name", ["list", "stats", "explore"])
def test_a_survey_counts_its_notices(name):
    text = ("Base;" + ";".join(REPEATED) + "\n") * 7
    said = hive(name, "-", input=text).stderr
    assert "7 notices (7 repetition); --verbose shows each" in said
    assert "notice[" not in said
    for option in ("--verbose", "--strict"):
        assert hive(name, "-", option, input=text).stderr.count("notice[repetition]") == 7


def test_stats_gives_the_players_score_as_explore_does():
    pairings = [("Ann", "Bob", "1-0"), ("Bob", "Ann", "0-1"), ("Bob", "Ann", "0-1")]
    pairings += [("Ann", "Cy", "1/2-1/2"), ("Cy", "Bob", "1-0")]
    text = "".join(f'[White "{w}"]\n[Black "{b}"]\nwS1\n{end}\n\n' for w, b, end in pairings)
    options = ["-", "--player", "ANN", "--format", "json"]
    (stats,), (tree,) = (objects(hive(name, *options, input=text)) for name in ("stats", "explore"))
    counts = {"games": 4, "white": 1, "black": 2, "won": 3, "lost": 0, "draw": 1, "unknown": 0}
    assert stats["results"] == {"name": "all", **counts, "score": 0.875}
    assert tree["score"] == 0.875
    assert hivecli.statistics(hivecli.parse(text), player="ANN") == stats


@pytest.mark.parametrize("tag", ["Result=1-0", "WinIn=2", "Solution=wS1", "Termination=time"])
def test_no_message_speaks_python(tag):
    result = hive("convert", GAMES, "--to", "pgn", "--set-tag", tag)
    assert (result.exit_code, re.findall(r"game\.\w|\(\)", result.stderr)) == (2, [])


@pytest.mark.parametrize(
    ("options", "arguments"),
    [
        (["--plies", "5-3"], {"plies": (5, 3)}),
        (["--plies", "2", "--defend"], {"plies": 2, "defend": True}),
        (["--last", "0"], {"last": 0}),
    ],
)
def test_python_refuses_what_the_command_refuses(options, arguments):
    result = hive("mine", GAMES, *options)
    with pytest.raises(ValueError) as error:  # noqa: PT011
        list(hivecli.mine([], **arguments))
    assert (result.exit_code, str(error.value) in result.stderr.replace("--", "")) == (2, True)


@pytest.mark.parametrize(
    ("extra", "options"),
    [
        ("", ["--deny", "duplicate"]),
        ("", ["--strict"]),
        ('[WinnIn "2"]\n', ["--ignore", "unread-claim", "--deny", "unread-claim"]),
        ('[WinnIn "2"]\n', ["--ignore", "unread-claim", "--ignore", "duplicate"]),
    ],
)
def test_book_publishes_what_verify_passes(two, extra, options):
    Path("again.txt").write_text(extra + Path("Bob.txt").read_text("utf-8"), "utf-8")
    checked = hive("verify", "Bob.txt", "again.txt", *options)
    made = hive("book", "Bob.txt", "again.txt", *options)
    assert made.exit_code == checked.exit_code
    assert f"hive: {'1 puzzle' if checked.exit_code else '2 puzzles'} in the book" in made.stderr


def test_a_star_is_expanded_in_a_path_on_windows_and_nowhere_else(two):
    paths = ["*.txt"] if os.name == "nt" else two
    shutil.copy(SAMPLES / "game.sgf", "stray.sgf")
    result = process("convert", *paths, "--to", "text", "--drop-tag", "*")
    assert [game.tags for game in hivecli.parse(result.stdout.decode())] == [{}, {}]


def test_redirected_output_is_utf8_in_any_locale(here):
    Path("a.txt").write_text('[White "Пётр"]\nwS1\n', "utf-8")
    environment = os.environ | {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    environment.pop("PYTHONIOENCODING", None)
    result = process("list", "a.txt", "--columns", "white", "--format", "csv", env=environment)
    assert result.stdout == "source,game,white\na.txt,1,Пётр\n".encode()


def test_an_address_that_is_printed_opens_that_game(here):
    with zipfile.ZipFile("games.zip", "w") as archive:
        archive.write(GAMES, "club/all.pgn")
    tree = hive("explore", "games.zip", "--top", "1").stdout
    address = re.search(r"games\.zip!.*", tree)[0]
    assert address == "games.zip!club/all.pgn, game 2"
    assert hive("diff", "--tags", address, f"{GAMES}, game 2").exit_code == 0
    assert [row["game"] for row in objects(hive("list", address, "--format", "json"))] == [2]
    result = hive("print", f"{GAMES}, game 9")
    assert (result.exit_code, "has 8 games" in result.stderr) == (2, True)


@pytest.mark.parametrize("name", READERS)
def test_verbose_names_each_skipped_file(two, name):
    Path("photo.jpg").write_bytes(b"")
    with zipfile.ZipFile("more.zip", "w") as archive:
        archive.writestr("notes.doc", "")
    assert "photo.jpg" not in run(name, ["."], "--game", "1-").output
    said = run(name, ["."], "--game", "1-", "--verbose").stderr
    assert (said.count("photo.jpg"), said.count("more.zip!notes.doc")) == (1, 1)


def test_python_and_standard_input_take_addresses_too():
    assert [game.number for game in hivecli.read(f"{GAMES}, game 2")] == [2]
    result = process("list", "<stdin>, game 2", "--format", "json", input=GAMES.read_bytes())
    assert json.loads(result.stdout)["game"] == 2


@pytest.mark.parametrize("command", [["moves", "--game", "1-"], ["solve", "--plies", "1"]])
def test_a_game_too_short_for_the_ply_fails_alike(command):
    assert hive(*command, GAMES, "--ply", "40").exit_code == 1


def test_perft_counts_under_the_rules_that_are_asked_for():
    assert hive("perft", "Base", "1").stdout == "4\n"
    assert hive("perft", "Base", "1", "--rules", "standard").stdout == "5\n"


@pytest.mark.parametrize(
    ("args", "words"),
    [
        (["list", GAMES, "-o", "a.tsv"], "writing text, not .tsv"),
        (["list", GAMES, "--columns", "+legal"], "a column of --positions"),
        (["list", GAMES, "--positions", "--columns", "+legl"], "did you mean legal?"),
        (["moves", SAMPLES / "game.txt", "--ply", "6", "--piece", "wM"], "wM has no move"),
        (["annotate", GAMES, "--game=1", "--plies=1", "--format=json", "--to=pgn"], "only to -o"),
    ],
)
def test_what_cannot_be_honoured_is_said(here, args, words):
    assert words in hive(*args).stderr


def test_a_table_for_people_gives_a_goal_in_both_units():
    for command in ("list", "stats"):
        assert "win in 3 plies (2 moves)" in hive(command, PUZZLE).stdout
    assert objects(hive("list", PUZZLE, "--format", "json"))[0]["goal"] == "win in 3 plies"

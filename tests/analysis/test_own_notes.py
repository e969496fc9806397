"""`annotate` replaces its own notes, and never an author's."""

import pytest
from support import ROOT, SAMPLES, WON, hive, one, tree_of, without_own_notes

import hivecli

RELEASED = ROOT / "tests/released/0.2.0/annotated.txt"
PUZZLE = (SAMPLES / "puzzles/beetle.txt").read_text()
# Within 3 plies, ply 24 of the sample game is its one blunder, and this is the move that holds.
BLUNDER, HOLDS = 24, "bS2 bB1-"


def annotated(game, plies=3):
    """As the next run finds it: written, and read again."""
    hivecli.annotate(game, plies)
    return one(game.write("text"))


@pytest.fixture(scope="module")
def once():
    return annotated(one(WON)).write("text")


def blunder(game):
    return game.main_line()[BLUNDER - 1]


@pytest.mark.parametrize("format", ["text", "pgn", "sgf", "json"])
def test_its_own_notes_are_known_in_every_format(once, format):
    game = one(one(once).write(format))
    assert (blunder(game).annotation, len(blunder(game).parent.children)) == ("??", 2)
    assert without_own_notes(game).plies == one(WON).plies
    assert blunder(game).comments, "the game itself is left as it was"


def test_they_are_known_in_a_game_cut_from_its_opening(once):
    assert all(
        node.is_plain for node in tree_of(without_own_notes(one(once).detach(20))).root.walk()
    )


@pytest.mark.parametrize(
    ("mark", "comment"),
    [
        ("!", "Only move: the queen must come within 4 moves"),
        ("??", "Blunder: I had seen this coming within 2 moves."),
        ("?", "Missed win: White could force a win within 2 moves with wQ. Or so I thought."),
        ("!", "Only move: after any other, Black can force a win within 2 moves."),
        ("??", "Blunder. [%hive 000000 ??]"),
    ],
)
def test_an_authors_words_are_not_taken_for_its_own(mark, comment):
    text = f"wS1\nbG1 -wS1\nwQ wS1-\nbQ -bG1{mark} {{{comment}}}\n(bQ /bG1)"
    assert annotated(one(text)).plies == without_own_notes(one(text)).plies == one(text).plies


def test_an_authors_mark_and_variation_stay_though_it_would_have_written_the_same():
    game = one(WON)
    blunder(game).annotation = "??"
    blunder(game).parent.add(HOLDS)
    before = game.plies
    game = annotated(game)
    assert len(blunder(game).comments) == 1
    assert without_own_notes(game).plies == before


def _lengthen(node):
    node.add(node.board().legal_moves()[0])


def _replace(node):
    parent = node.parent
    node.remove()
    parent.add("bS2 /bS1")


@pytest.mark.parametrize(
    "edit",
    [_lengthen, _replace, lambda node: node.comments.append("mine"), lambda node: node.promote()],
)
def test_a_variation_that_the_author_has_changed_is_the_authors(once, edit):
    game = one(once)
    fork = blunder(game).parent
    edit(fork.children[1])
    assert len(blunder(without_own_notes(game)).parent.children) == 2


@pytest.mark.parametrize(("old", "new"), [("Blunder", "Alas. Blunder"), ("wA1", "wA2")])
def test_a_comment_that_the_author_has_changed_is_the_authors(once, old, new):
    game = one(once)
    edited = blunder(game).comments[0] = blunder(game).comments[0].replace(old, new)
    assert blunder(without_own_notes(game)).comments == [edited]
    assert blunder(without_own_notes(game)).annotation == "??"


def test_a_reply_stays_after_the_note_that_it_answers(once):
    game = one(once)
    blunder(game).comments.append("I was short of time.")
    assert annotated(game.copy()).plies == game.plies


def test_the_unsigned_notes_of_0_2_0_are_the_authors():
    games = list(hivecli.read(RELEASED))
    assert len(games) == 4
    for game in games:
        before = [
            (node, node.annotation, [*node.comments]) for node in tree_of(game).root.annotated()
        ]
        assert before
        assert without_own_notes(game).plies == game.plies
        hivecli.annotate(game, 1)
        for node, mark, comments in before:
            assert node.annotation.startswith(mark)
            assert node.comments[: len(comments)] == comments


def test_a_shallower_run_keeps_the_deeper_notes(once):
    result = hive("annotate", "-", "--plies", 1, "--to", "text", input=once)
    assert (result.stdout, "deeper search in 1 game" in result.stderr) == (once, True)


def test_a_deeper_run_replaces_the_shallower_notes(once):
    shallow = annotated(one(WON), 1)
    assert shallow.write("text") != once == annotated(shallow).write("text")


@pytest.mark.parametrize("plies", [3, 9])
def test_a_search_limit_takes_no_proved_note_away(once, plies):
    game = one(once)
    before = [(node, node.annotation, [*node.comments]) for node in tree_of(game).root.annotated()]
    assert hivecli.annotate(game, plies, node_limit=1).undecided
    assert all((node.annotation, node.comments) == (mark, c) for node, mark, c in before if c)


def test_a_shallower_run_checks_what_a_deeper_one_gave_up(once):
    game = one(WON)
    hivecli.annotate(game, 9, node_limit=1)
    assert annotated(game).write("text") == once


def test_notes_that_an_edit_has_made_false_are_renewed(once):
    game, fresh = one(once), one(WON)
    for each in (game, fresh):
        blunder(each).children[0].remove()
    assert annotated(game).plies == annotated(fresh).plies


def test_an_authors_themes_and_difficulty_stay():
    game = one('[Themes "pin,  sacrifice"]\n[Difficulty "5"]\n' + PUZZLE)
    before = dict(game.tags)
    game = annotated(annotated(game))
    assert (game.tags["Themes"], game.tags["Difficulty"]) == ("pin,  sacrifice, quiet-key", "5")
    assert without_own_notes(game).tags == before


def test_its_own_themes_and_difficulty_are_renewed():
    game = annotated(one(PUZZLE))
    assert without_own_notes(game).tags == one(PUZZLE).tags
    stale = game.write("text").replace("quiet-key", "throw").replace('y "2', 'y "4')
    assert annotated(one(stale.replace("difficulty 2", "difficulty 4"))).tags == game.tags
    assert annotated(one(stale)).tags["Difficulty"] == "4"


@pytest.mark.slow
def test_the_notes_of_0_3_0_are_renewed():
    game = next(hivecli.read(ROOT / "tests/released/0.3.0/annotated.txt"))
    assert "there is no forced win" in game.write("text")
    fresh = annotated(without_own_notes(game)).write("text")
    assert annotated(game).write("text") == fresh
    assert ", White has no forced win" in fresh

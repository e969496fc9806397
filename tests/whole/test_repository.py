"""The repository of docs/ci.md, made with git and pre-commit: the hooks and CI agree."""

import re
import shutil
from pathlib import Path

import pytest
import yaml
from support import ROOT, SAMPLES
from support.manual import blocks, shell

from hivecli.formats.registry import RECORD_EXTENSIONS

PAGE = ROOT / "docs/ci.md"
HOOKS = yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text("utf-8"))
(HOOK_CONFIG,), (WORKFLOW,) = blocks(PAGE, "yml"), blocks(PAGE, "yaml")
STEPS = [step.get("run", "") for step in yaml.safe_load(WORKFLOW)["jobs"]["check"]["steps"]]
CI = " && ".join(step for step in STEPS if step.startswith("hive "))
(REVIEW,) = blocks(PAGE, "sh")
COMMIT = "git add --all && git -c user.name=Ann -c user.email=ann@example.com commit -m Change"


def succeed(command):
    result = shell(command)
    assert result.returncode == 0, f"{command}\n{result.stdout}"
    return result.stdout


@pytest.fixture(scope="module")
def checked(tmp_path_factory):
    """Follow the page. Only the hooks' language differs: they run the installed hive, offline."""
    top = tmp_path_factory.mktemp("repository")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PRE_COMMIT_HOME", str(top / "cache"))
        patch.chdir(top)
        shutil.copytree(SAMPLES, "samples")
        succeed("git init hooks")
        hooks = [hook | {"language": "system"} for hook in HOOKS]
        Path("hooks/.pre-commit-hooks.yaml").write_text(yaml.safe_dump(hooks))
        revision = succeed(f"cd hooks && {COMMIT} --quiet && git rev-parse HEAD").strip()
        succeed(" && ".join(re.findall(r"(?m)^\$ (.*)", blocks(PAGE, "console")[0])))
        patch.chdir("club")
        Path("hive.toml").write_text(*blocks(PAGE, "toml"))
        config = HOOK_CONFIG.replace("THIS_PROJECTS_GIT_URL", str(top / "hooks"))
        Path(".pre-commit-config.yaml").write_text(config.replace("A_COMMIT", f'"{revision}"'))
        succeed("hive convert --write && python -m pre_commit install && git checkout -b main")
        assert succeed(COMMIT).count("Passed") == len(HOOKS)
        succeed(CI)
        yield top / "club"


@pytest.fixture
def branch(checked, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(checked, tmp_path / "club"))
    succeed("git checkout -b change")


def edit(old, new):
    puzzle = Path("puzzles/beetle.txt")
    assert old in puzzle.read_text("utf-8")
    puzzle.write_text(puzzle.read_text("utf-8").replace(old, new, 1), "utf-8")


def add_a_wrong_variation():
    edit("3. wB1 -wA2#", "3. wB1 -wA2#\n    (3. wB1 wA3)")


def lose_the_goal():
    edit('[WinIn "2"]\n', "")
    edit("Solution:\n", "")


def add_a_duplicate():
    succeed("hive convert puzzles/beetle.txt -o puzzles/again.pgn")


def untidy():
    edit("2. bG1 bA3-", "2.   bG1   bA3-")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("change", "hook", "in_the_hook", "in_ci", "in_the_diff"),
    [
        (add_a_wrong_variation, "hive-verify", "[wrong-solution]", "=wrong-solution", "wB1 wA3"),
        (lose_the_goal, "hive-verify", "[no-goal]", "=no-goal", "WinIn"),
        (add_a_duplicate, "hive-verify", "[duplicate]", "=duplicate", "1 added"),
        (untidy, "hive-format", "files were modified", "beetle.txt would change", "same game"),
    ],
)
def test_a_bad_change_fails_everywhere(branch, change, hook, in_the_hook, in_ci, in_the_diff):
    change()
    if change is not untidy:
        succeed("hive convert --write")
    ci, review, commit = shell(CI), shell(REVIEW), shell(COMMIT)
    assert (ci.returncode, in_ci in ci.stdout) == (1, True), ci.stdout
    assert (commit.returncode, in_the_hook in commit.stdout) == (1, True), commit.stdout
    assert re.findall(r"hook id: (\S+)", commit.stdout) == [hook]
    assert (review.returncode, in_the_diff in review.stdout) == (change is not untidy, True), review
    if change is untidy:
        succeed("git diff --exit-code main")  # the hook has undone it


@pytest.mark.parametrize("hook", HOOKS, ids=lambda hook: hook["id"])
def test_a_hook_takes_every_kind_of_file_that_the_command_would(hook):
    def takes(name):
        return bool(re.search(hook["files"], name) and not re.search(hook["exclude"], name))

    endings = [*RECORD_EXTENSIONS, ".zip", ".gz"]
    assert [ending for ending in endings if not takes(f"x/Puzzles-2026/a{ending.upper()}")] == []
    others = ["puzzles/README.txt", "puzzles/a.md", "puzzles/.old/a.txt", "requirements.txt"]
    assert list(filter(takes, others)) == []
    assert takes("club/a.pgn") == (hook["id"] != "hive-verify")
    assert f"| `{hook['id']}` | `{hook['entry']}` |" in PAGE.read_text("utf-8")

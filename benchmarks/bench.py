"""What every section of the benchmark is given."""

from dataclasses import dataclass
from pathlib import Path

from inputs import Inputs
from timing import Timed, alternately


@dataclass
class Bench:
    inputs: Inputs
    puzzles: Path
    rounds: int
    copies: int
    mzinga_load: str | None
    mzinga_puzzles: str | None
    nokamute: str | None
    earlier: str | None

    def against(self, work: str, ours: Timed, peer: str, theirs: Timed | None) -> None:
        if theirs is None:
            print(f"{work}: {alternately(self.rounds, ours)[0]:.3f} s ({peer} was not given)")
            return
        mine, other = alternately(self.rounds, ours, theirs)
        print(f"{work}: {mine:.3f} s, {peer} {other:.3f} s, {other / mine:.2f} times as fast")

"""Running a program under the simulator's profile."""

import dataclasses
import json

from simulator_support import simulate


@dataclasses.dataclass
class Profile:
    target: str
    launches: list
    table: str
    listing: str

    def __getitem__(self, kernel):
        [launch] = [each for each in self.launches if each["kernel"] == kernel]
        return launch


def profiled(folder, target, *program, listing=False, status=0, **variables):
    options = ["--profile", folder / "counts.json"] + [
        "--listing",
        folder / "listing.txt",
    ] * listing
    done = simulate(target, *options, "--", *program, **variables)
    assert done.returncode == status, done.stdout + done.stderr
    return Profile(
        target,
        json.loads((folder / "counts.json").read_text()),
        done.stderr,
        (folder / "listing.txt").read_text() if listing else "",
    )

"""Runs the program just inside and outside each stated limit, on large files, and short of memory.

Usage: limits.py PROGRAM [WORD]. With a word, only the trials whose names hold it run.
"""
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from trials import Trial, large_files, limits, short_of_memory

# Takes the cap in kB, the cap in seconds and the command.
CAPPED = 'ulimit -v "$1" && exec timeout "${@:2}"'


def run(program: str, trial: Trial, folder: Path, megabytes: int) -> subprocess.CompletedProcess[str]:
    command = ["bash", "-c", CAPPED, "-", str(megabytes * 1000), str(trial.seconds), program, *trial.arguments]
    return subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", errors="replace")


def is_expected(trial: Trial, done: subprocess.CompletedProcess[str]) -> bool:
    if trial.refusal:
        return done.returncode == 2 and trial.refusal in done.stderr and not done.stdout
    ran_out = len(trial.megabytes) > 1 and done.returncode in (2, 3, 4) and "memory" in done.stderr
    return done.returncode == 0 or ran_out


def passes(program: str, trial: Trial) -> bool:
    with tempfile.TemporaryDirectory() as folder:
        if trial.write:
            trial.write(Path(folder) / "input")
        start = time.monotonic()
        runs = [run(program, trial, Path(folder), megabytes) for megabytes in trial.megabytes]
    faults = [f"under {megabytes} MB, exit code {done.returncode}: {done.stderr.strip()[:300]}"
              for megabytes, done in zip(trial.megabytes, runs) if not is_expected(trial, done)]
    if trial.write and len(runs) > 1 and runs[0].returncode == 0:
        faults.append("the memory never ran out")
    print(f"{'FAIL' if faults else 'ok':4} {time.monotonic() - start:6.1f} s  {trial.name}", *faults, sep="\n    ",
          flush=True)
    return not faults


def main(program: str, word: str = "") -> int:
    trials = [trial for trial in (*limits(), *large_files(), *short_of_memory()) if word in trial.name]
    passed = sum(passes(str(Path(program).resolve()), trial) for trial in trials)
    print(f"{passed} of {len(trials)} trials passed")
    return int(passed < len(trials))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))

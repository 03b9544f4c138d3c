"""Runs clang-tidy on batches of sources, since most of its time goes to headers that they share.

Usage, from the project's root: tidy.py BUILD_DIR JOBS FOLDER...
"""
import json
import re
import shlex
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

MOST_FILES_A_BATCH = 24
# The name that an unindented line defines: a type, an alias, a function or a constant.
DEFINITION = re.compile(r"^(?:(?:class|struct|enum class|enum|using) (\w+)|\w[^=(\n]*?[ *&](\w+)(?:\(| =|\{))", re.M)
BATCHED_SOURCE = re.compile(r'^#include "(.+)"$', re.M)
UNNAMED_NAMESPACE = re.compile(r"^namespace \{$(.*?)^\} // namespace$", re.M | re.S)


@dataclass
class Batch:
    flags: list[str]
    files: list[Path] = field(default_factory=list)
    names: set[str] = field(default_factory=set)


def private_names(source: Path) -> set[str]:
    text = source.read_text("utf-8")
    private = "".join(UNNAMED_NAMESPACE.findall(text) + re.findall(r"^int main\(", text, re.M))
    return {type_name or other for type_name, other in DEFINITION.findall(private)}


def flags_by_source(build_dir: Path) -> dict[Path, list[str]]:
    flags = {}
    for entry in json.loads((build_dir / "compile_commands.json").read_text("utf-8")):
        words = shlex.split(entry["command"])
        file = Path(entry["file"])
        batched = BATCHED_SOURCE.findall(file.read_text("utf-8")) if file.parent.name == "Unity" else [file]
        for source in batched:
            flags[Path(source).resolve()] = words[1:words.index("-o")]
    return flags


def batches_of(sources: list[Path], flags: dict[Path, list[str]]) -> list[Batch]:
    """Files share a batch if they compile alike and their unnamed namespaces have no name in common."""
    batches: list[Batch] = []
    for source in sources:
        names = private_names(source)
        suited = (batch for batch in batches if batch.flags == flags[source]
                  and len(batch.files) < MOST_FILES_A_BATCH and not batch.names & names)
        batch = next(suited, Batch(flags[source]))
        if not batch.files:
            batches.append(batch)
        batch.files.append(source)
        batch.names |= names
    return batches


def findings_in(files: list[Path], flags: list[str], header_filter: str) -> str:
    with tempfile.NamedTemporaryFile("w", suffix=".cpp", encoding="utf-8") as unity:
        unity.writelines(f'#include "{file}" // NOLINT(bugprone-suspicious-include)\n' for file in files)
        unity.flush()
        # The sources are headers to this file, so the header filter decides what is reported of them.
        done = subprocess.run(["clang-tidy-19", "--quiet", "--config-file=.clang-tidy",
                               f"--header-filter={header_filter}", unity.name, "--", *flags, "-Wno-everything"],
                              capture_output=True, encoding="utf-8", errors="replace")
    if "clang-diagnostic-error" in done.stdout and len(files) > 1:  # perhaps a clash that the names did not show
        print(f"Splitting a batch after {next(line for line in done.stdout.splitlines() if 'clang-diag' in line)}",
              flush=True)
        half = len(files) // 2
        return findings_in(files[:half], flags, header_filter) + findings_in(files[half:], flags, header_filter)
    return "" if done.returncode == 0 else done.stdout or done.stderr or f"clang-tidy ended with {done.returncode}\n"


def main(build_dir: str, jobs: str, *folders: str) -> int:
    flags = flags_by_source(Path(build_dir))
    sources = sorted({source.resolve() for folder in folders for source in Path(folder).rglob("*.cpp")})
    if unbuilt := [str(source) for source in sources if source not in flags]:
        print("Not in the build; run installer/test -DRACKWRIGHT_BENCHMARKS=ON first:", *unbuilt, sep="\n  ")
        return 1
    header_filter = "^(" + "|".join(re.escape(str(Path(folder).resolve())) for folder in folders) + ")/"
    batches = sorted(batches_of(sources, flags), key=lambda batch: -len(batch.files))
    print(f"clang-tidy: {len(sources)} files in {len(batches)} batches", flush=True)
    status = 0
    with ThreadPoolExecutor(int(jobs)) as pool:
        for findings in pool.map(lambda batch: findings_in(batch.files, batch.flags, header_filter), batches):
            print(findings, end="", flush=True)
            status |= bool(findings)
    return status


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))

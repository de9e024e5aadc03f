"""Runs mca and llvm-mca from a Bazel target's runfiles."""

import json
import os
import subprocess
from pathlib import Path
from typing import Any, NamedTuple

RUNFILES = Path(__file__).absolute().parents[2]
MCA = RUNFILES / "mca/tools/mca"
LLVM_MCA = RUNFILES / "llvm/llvm-mca"
LLVM_MC = RUNFILES / "llvm/llvm-mc"
TIMEOUT_SECONDS = 60
IS_SANITIZED = "MCA_SANITIZED" in os.environ


class Result(NamedTuple):
    status: int
    out: str
    errors: str


def run(program: Path, *flags: str | Path, text: str = "", env: dict[str, str] | None = None) -> Result:
    """The environment is empty unless given, so paths are relative to the current directory."""
    done = subprocess.run([program, *flags], input=text, capture_output=True, text=True, env=env or {},
                          timeout=TIMEOUT_SECONDS)
    return Result(done.returncode, done.stdout, done.stderr)


def report(*flags: str, text: str, program: Path = MCA) -> str:
    """The standard output of a run that has to succeed."""
    result = run(program, *flags, text=text)
    if result.status != 0:
        raise RuntimeError(f"{program.name} {' '.join(flags)}: status {result.status}\n{result.errors}\n{text}")
    return result.out


def json_regions(*flags: str, text: str) -> Any:
    return json.loads(report("-json", *flags, text=text))["CodeRegions"]

"""Takes the timings."""

import filecmp
import json
import os
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from benchmarks.history import Comparison, Samples
from benchmarks.workloads import Job, Workload

# llvm-mca's run is repeated only until it has taken this long: long runs vary little.
PEER_SECONDS = 1.5
MICRO_SECONDS = 0.1
MICRO_REPETITIONS = 5


class MeasurementError(Exception):
    pass


def seconds_of(command: list[str], output: Path) -> float:
    # subprocess would add a share of a millisecond, which is all that a short run takes.
    streams = [(os.POSIX_SPAWN_OPEN, 1, str(output), os.O_WRONLY | os.O_CREAT, 0o644),
               (os.POSIX_SPAWN_OPEN, 2, os.devnull, os.O_WRONLY, 0)]
    environment: dict[str, str] = {}
    output.unlink(missing_ok=True)
    start = time.perf_counter()
    _, status = os.waitpid(os.posix_spawn(command[0], command, environment, file_actions=streams), 0)
    seconds = time.perf_counter() - start
    if status != 0:
        raise MeasurementError(f"failed: {' '.join(command)}")
    return seconds


def _time_job(workload: Workload, job: Job, mca: Path, llvm_mca: Path) -> tuple[Samples, float]:
    own: Samples = []
    peer: Samples = []
    with tempfile.TemporaryDirectory() as folder:
        source, own_report, peer_report = (Path(folder, name) for name in ("input.s", "mca.out", "llvm-mca.out"))
        source.write_text(job.text)
        arguments = [*job.flags, str(source)]
        for _ in range(workload.rounds):
            if sum(peer) < PEER_SECONDS:
                peer.append(seconds_of([str(llvm_mca), *arguments], peer_report))
            own.append(seconds_of([str(mca), "-llvm-compat", *workload.own_flags, *arguments], own_report))
        if not filecmp.cmp(own_report, peer_report, shallow=False):
            raise MeasurementError(f"{workload.name}: the reports differ with {' '.join(job.flags)}")
    return own, statistics.median(peer)


def compare(workload: Workload, mca: Path, llvm_mca: Path) -> Comparison:
    """Times are geometric means over the workload's jobs. The two programs must print the same."""
    own, peer = zip(*(_time_job(workload, job, mca, llvm_mca) for job in workload.jobs))
    return Comparison(mca_seconds=[statistics.geometric_mean(one_round) for one_round in zip(*own)],
                      llvm_mca_seconds=statistics.geometric_mean(peer), target=workload.target)


def parse_micro(output: str) -> dict[str, Samples]:
    """Nanoseconds an instruction, by case, from Google Benchmark's JSON."""
    samples: dict[str, Samples] = {}
    for row in json.loads(output)["benchmarks"]:
        if row["run_type"] == "iteration":
            samples.setdefault(row["run_name"], []).append(row["per_instruction"] * 1e9)
    return samples


def micro(binary: Path, scale: float) -> dict[str, Samples]:
    done = subprocess.run([binary, "--benchmark_format=json", f"--benchmark_repetitions={MICRO_REPETITIONS}",
                           f"--benchmark_min_time={MICRO_SECONDS * min(scale, 1)}"], capture_output=True, text=True)
    if done.returncode != 0:
        raise MeasurementError(f"{binary.name} failed: {done.stderr}")
    return parse_micro(done.stdout)

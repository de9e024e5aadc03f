"""Times every input form, output format and option through the command line, on small and large inputs."""

import argparse
import os
import random
import statistics
import subprocess
import tempfile
from pathlib import Path

from benchmarks.measure import seconds_of
from benchmarks.workloads import LOOP_SIZE, X86
from tests import random_code
from tests.programs import MCA

LARGE = 20_000
ROUNDS = 5
ENOUGH_SECONDS = 1

# A form is the suffix of its file.
FORMS = ["s", "intel.s", "o", "so", "a", "listing", "text-listing", "hex", "raw"]
OPTIONS = ["-format=csv", "-format=json", "-format=html", "-summary-view", "-all-views", "-all-views -format=json",
           "-what-if", "-bottleneck-analysis", "-timeline", "-show-encoding -source-lines", "-instruction-tables=full",
           "-dump-model", "-iterations=1000000 -summary-view", "-noalias=false", "-regions=blocks",
           "-regions=all-loops", "-function=f0$", "-jobs=1", "-llvm-compat", "-mcpu=haswell,skylake,znver5",
           "-mcpu=znver5", "-mcpu=atom", "-mcpu=atom -what-if", "-baseline={}.o", "-model-file={}.td"]


def write_forms(stem: Path, loops: int, size: int, rng: random.Random) -> None:
    """The same functions, each of one loop, in every form."""
    def make(suffix: str, *command: str | Path) -> bytes:
        output = subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout
        if output:
            Path(f"{stem}.{suffix}").write_bytes(output)
        return Path(f"{stem}.{suffix}").read_bytes()

    Path(f"{stem}.s").write_text("".join(
        f".globl f{i}\n.p2align 4\nf{i}:\n.L{i}:\n{random_code.block(rng, X86, size - 1)}jne .L{i}\nret\n"
        for i in range(loops)))
    code = f"{stem}.o"
    make("o", "clang-22", "-c", "-o", code, f"{stem}.s")
    make("intel.s", "llvm-mc-22", "-output-asm-variant=1", f"{stem}.s")
    make("so", "clang-22", "-shared", "-nostdlib", "-fuse-ld=lld", "-o", f"{stem}.so", code)
    make("a", "llvm-ar-22", "rc", f"{stem}.a", code)
    make("text-listing", "llvm-objdump-22", "-d", "--no-show-raw-insn", code)
    make("raw", "llvm-objcopy-22", "-Obinary", "-j.text", code, "-")
    make("td", MCA, "-mcpu=skylake", "-dump-model", code)
    functions = make("listing", "llvm-objdump-22", "-d", code).decode().split(">:\n")[1:]
    Path(f"{stem}.hex").write_text("".join(
        "".join(line.split(":")[1].split("\t")[0].replace(" ", "") for line in function.splitlines()[:size]) + "\n"
        for function in functions))


def milliseconds(stem: Path, form: str, flags: str) -> float:
    command = [str(MCA), "-mcpu=skylake", *flags.format(stem).split(), f"{stem}.{form}"]
    if form == "raw":
        command.append("-input-format=raw")
    samples: list[float] = []
    while len(samples) < ROUNDS and sum(samples) < ENOUGH_SECONDS:
        samples.append(seconds_of(command, Path(f"{stem}.out")))
    return 1000 * statistics.median(samples)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--scale", type=float, default=1, help="multiplies the large inputs")
    args = parser.parse_args()
    large = round(LARGE * args.scale)
    shapes = {"One loop": (1, LOOP_SIZE), "Many loops": (large // LOOP_SIZE, LOOP_SIZE), "One long loop": (1, large)}
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        stems = [Path(f"shape{i}") for i in range(len(shapes))]
        for stem, (loops, size) in zip(stems, shapes.values()):
            write_forms(stem, loops, size, random.Random(args.seed))
        print(f"| Input | Flags | {' | '.join(shapes)} |\n|---|---|---|---|---|")
        for form, flags in [(form, "") for form in FORMS] + [("s", flags) for flags in OPTIONS]:
            cells = " | ".join(f"{milliseconds(stem, form, flags):.1f}" for stem in stems)
            print(f"| {form} | {flags} | {cells} |", flush=True)


if __name__ == "__main__":
    main()

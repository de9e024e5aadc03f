"""Small C functions for tests that the forms of a program agree.

A function named loop_* has a loop, and one named straight_* has none.
"""
import random

PRELUDE = """
typedef unsigned long size;
#ifdef __clang__
#define ROLLED _Pragma("clang loop unroll(disable) vectorize(disable)")
#else
#define ROLLED
#endif
_Noreturn void abort(void), quick_exit(int), errx(int, const char *), _Exit(int);
int Exit(int), report(int);
#define HIDDEN __attribute__((visibility("hidden")))
HIDDEN int first, second, cells[64];
HIDDEN volatile int source, sink;
HIDDEN volatile short half;
HIDDEN volatile char bytes[8];
HIDDEN volatile float single;
static volatile int near, far;
int leader(void) { return 0; }  // A Mach-O listing has no name for the first.
__attribute__((noinline)) static void die(int code) { report(code); _Exit(code); }
"""
# What the functions call, for the linker.
LIBRARY = "".join(f"void {name}(void) {{ __builtin_trap(); }}\n" for name in "abort quick_exit errx _Exit".split()) + \
    "int Exit(int x) { return x; }\nint report(int x) { return x; }\n"

ARITHMETIC = ["a += b;", "a *= a;", "a *= b;", "a ^= b >> 3;", "b++;", "a -= 7;", "b <<= 1;", "b = b * 5 + a;",
              "a |= b & 240;", "b -= a >> 2;", "a = ~a;", "b ^= a << 4;", "a += b * b;", "b += 11;"]
MEMORY = ["source = source * a;", "sink = source * a;", "near = near * b;", "far = near * b;", "half = half * a;",
          "bytes[1] = bytes[1] * a;", "bytes[2] = bytes[3] * a;", "single = single * single;", "q[1] = q[1] * a;",
          "q[2] = q[3] * b;", "q[i + 1] = q[i] * a;", "q[i] = q[i + 4] * a;", "a += p[i];"]
FAILURES = ["abort();", "quick_exit(1);", 'errx(1, "no");', "die(a);"]


def _switch(rng: random.Random, value: str) -> str:
    bodies = rng.sample(ARITHMETIC, rng.randint(7, 12))
    start = rng.choice([0, 0, 3, 48])
    cases = "".join(f"case {start + i}: {body} {'break;' if rng.random() < 0.9 else ''}\n"
                    for i, body in enumerate(bodies))
    return f"switch ({value}) {{\n{cases}default: {rng.choice(['return a;', 'break;', 'abort();'])}\n}}"


def _body(rng: random.Random) -> str:
    kind = rng.choice(["memory"] * 3 + ["switch"] * 2 + ["exit", "call", "check"])
    statements = rng.sample(MEMORY, rng.randint(1, 3)) if kind != "switch" else [_switch(rng, "p[i]")]
    statements += {"exit": ["if (p[i] == b) return a;"], "call": ["a += Exit(b);"],
                   "check": [f"if (p[i] == 9) {rng.choice(FAILURES)}"]}.get(kind, [])
    return " ".join(statements)


def _straight(rng: random.Random) -> str:
    if rng.random() < 0.3:
        return _switch(rng, "p[0]") + _switch(rng, "p[1]")
    return "".join(f"if (p[{i}] == b) {failure} a += report(a);" for i, failure in enumerate(rng.sample(FAILURES, 3)))


def program(rng: random.Random, count: int) -> tuple[str, list[str]]:
    """The source, and the names of its functions."""
    names = [f"{'straight' if i % 4 == 3 else 'loop'}_{i}" for i in range(count)]
    text = PRELUDE
    for name in names:
        code = _straight(rng) if name.startswith("straight") else \
            f"ROLLED for (size i = 0; i < n; i++) {{ {_body(rng)} }}"
        text += f"int {name}(const unsigned char *p, volatile int *q, size n, int a, int b) {{\n{code}\n" \
                "return a + b;\n}\n"
    return text, names

load("//mca:defs.bzl", "mca_layer")
load("//tests:defs.bzl", "cc_package_test")

_PROGRAM = [
    "function_filter.*",
    "input_options.h",
    "lines.h",
    "program.*",
]

# What every reader gives, and is given.
mca_layer(
    name = "program",
    srcs = [
        "function_filter.cc",
        "program.cc",
    ],
    hdrs = glob(
        _PROGRAM,
        exclude = ["*.cc"],
    ),
    visibility = [
        "//benchmarks:__pkg__",
        "//mca:__pkg__",
        "//mca/fit:__pkg__",
        "//mca/input:__subpackages__",
    ],
    deps = [
        "//mca/cpu",
        "//mca/isa",
        "@llvm//:mc",
        "@system//:absl",
    ],
)

mca_layer(
    name = "input",
    srcs = [
        "input_reader.cc",
        "text_hints.cc",
    ],
    hdrs = [
        "input_reader.h",
        "text_hints.h",
    ],
    visibility = [
        "//benchmarks:__pkg__",
        "//mca:__pkg__",
        "//mca/fit:__pkg__",
    ],
    deps = [
        ":program",
        "//mca/cpu",
        "//mca/input/assembly",
        "//mca/input/binary",
        "//mca/input/listing",
        "//mca/isa",
        "//mca/target",
        "@llvm//:mc",
        "@llvm//:object",
        "@system//:absl",
    ],
)

cc_package_test(
    name = "input_test",
    deps = [
        ":input",
        ":program",
        "//mca/cpu",
        "//mca/isa",
        "@system//:absl",
    ],
)

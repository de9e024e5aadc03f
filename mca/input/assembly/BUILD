load("//mca:defs.bzl", "mca_layer")

mca_layer(
    name = "assembly",
    visibility = [
        "//benchmarks:__pkg__",
        "//mca:__pkg__",
        "//mca/input:__subpackages__",
    ],
    deps = [
        "//mca/cpu",
        "//mca/input:program",
        "//mca/input/flow",
        "//mca/isa",
        "//mca/model",
        "//mca/target",
        "@llvm//:mc",
        "@system//:absl",
    ],
)

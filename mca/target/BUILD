load("//mca:defs.bzl", "mca_layer")

mca_layer(
    name = "target",
    visibility = [
        "//benchmarks:__pkg__",
        "//mca:__pkg__",
        "//mca/cpu:__pkg__",
        "//mca/fit:__pkg__",
        "//mca/host:__pkg__",
        "//mca/input:__subpackages__",
        "//mca/isa:__subpackages__",
        "//tablegen:__pkg__",
    ],
    deps = [
        "//mca/model",
        "@llvm//:mc",
        "@system//:absl",
    ],
)

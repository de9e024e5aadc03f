load("//mca:defs.bzl", "mca_layer")

mca_layer(
    name = "binary",
    visibility = ["//mca/input:__pkg__"],
    deps = [
        "//mca/cpu",
        "//mca/input:program",
        "//mca/input/flow",
        "//mca/isa",
        "//mca/model",
        "//mca/target",
        "@llvm//:mc",
        "@llvm//:object",
        "@system//:absl",
    ],
)

load("//mca:defs.bzl", "mca_layer")

mca_layer(
    name = "flow",
    visibility = ["//mca/input:__subpackages__"],
    deps = [
        "//mca/cpu",
        "//mca/input:program",
        "//mca/isa",
        "//mca/model",
        "//mca/target",
        "@llvm//:mc",
        "@system//:absl",
    ],
)

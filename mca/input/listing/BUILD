load("//mca:defs.bzl", "mca_layer")

mca_layer(
    name = "listing",
    visibility = ["//mca/input:__pkg__"],
    deps = [
        "//mca/cpu",
        "//mca/input:program",
        "//mca/input/assembly",
        "//mca/isa",
        "//mca/model",
        "//mca/target",
        "@llvm//:mc",
        "@system//:absl",
    ],
)

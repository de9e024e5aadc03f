load(":defs.bzl", "mca_layer")

mca_layer(
    name = "mca",
    visibility = ["//visibility:public"],
    deps = [
        "//mca/analysis",
        "//mca/builder",
        "//mca/cpu",
        "//mca/input",
        "//mca/input:program",
        "//mca/input/assembly",
        "//mca/isa",
        "//mca/model",
        "//mca/report",
        "//mca/sim",
        "//mca/target",
        "//models:builtin",
        "//tablegen:loader",
        "@llvm//:mc",
        "@system//:absl",
    ],
)

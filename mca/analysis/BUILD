load("//mca:defs.bzl", "mca_layer")
load("//tests:defs.bzl", "cc_package_test")

mca_layer(
    name = "analysis",
    visibility = [
        "//benchmarks:__pkg__",
        "//mca:__pkg__",
    ],
    deps = [
        "//mca/builder",
        "//mca/model",
        "//mca/report",
        "//mca/sim",
        "@system//:absl",
    ],
)

cc_package_test(
    name = "analysis_test",
    deps = [
        ":analysis",
        "//mca",
        "//mca/report",
        "//tests:analyze",
    ],
)

load("//mca:defs.bzl", "mca_layer")
load("//tests:defs.bzl", "cc_package_test")

# What it takes to time x86-64 code. It only writes code, and //tools:mca does not link it.
mca_layer(
    name = "timing",
    visibility = [
        "//mca/fit:__pkg__",
        "//mca/host:__pkg__",
    ],
    deps = [
        "//mca/isa",
        "//mca/isa:x86",
        "//mca/model",
        "//mca/target",
        "@llvm//:mc",
        "@system//:absl",
    ],
)

cc_package_test(
    name = "timing_test",
    deps = [
        ":timing",
        "//mca/isa",
        "//mca/model",
        "//mca/target",
        "@llvm//:mc",
        "@system//:absl",
    ],
)

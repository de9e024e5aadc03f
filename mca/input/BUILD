load("//mca:defs.bzl", "mca_layer")
load("//tests:defs.bzl", "cc_package_test")

mca_layer(
    name = "input",
    visibility = [
        "//benchmarks:__pkg__",
        "//mca:__pkg__",
    ],
    deps = [
        "//mca/model",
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
        "//mca/target",
        "@system//:absl",
    ],
)

load("//mca:defs.bzl", "mca_layer")
load("//tests:defs.bzl", "cc_package_test")

mca_layer(
    name = "cpu",
    visibility = [
        "//benchmarks:__pkg__",
        "//mca:__pkg__",
        "//mca/fit:__pkg__",
        "//mca/input:__subpackages__",
        "//tablegen:__pkg__",
    ],
    deps = [
        "//mca/isa",
        "//mca/model",
        "//mca/target",
        "//models:table_owners",
        "@llvm//:mc",
        "@system//:absl",
    ],
)

cc_package_test(
    name = "cpu_test",
    deps = [
        ":cpu",
        "//mca/model",
        "@llvm//:mc",
        "@system//:absl",
    ],
)

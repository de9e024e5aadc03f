load("//mca:defs.bzl", "mca_layer")
load("//tests:defs.bzl", "cc_package_test")

mca_layer(
    name = "target",
    visibility = [
        "//benchmarks:__pkg__",
        "//mca:__pkg__",
        "//mca/input:__pkg__",
        "//tablegen:__pkg__",
    ],
    deps = [
        "//mca/model",
        "//models:table_owners",
        "@llvm//:mc",
        "@system//:absl",
    ],
)

cc_package_test(
    name = "target_test",
    deps = [
        ":target",
        "//mca/model",
        "@llvm//:mc",
        "@system//:absl",
    ],
)

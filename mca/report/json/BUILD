load("//mca:defs.bzl", "mca_layer")
load("//tests:defs.bzl", "cc_package_test")

mca_layer(
    name = "json",
    visibility = ["//mca/report:__pkg__"],
    deps = [
        "//mca/model",
        "//mca/report",
        "//mca/report:writing",
        "@llvm//:support",
        "@system//:absl",
    ],
)

cc_package_test(
    name = "json_test",
    deps = [
        ":json",
        "@llvm//:support",
    ],
)

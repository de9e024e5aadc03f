load("//mca:defs.bzl", "mca_layer")

mca_layer(
    name = "text",
    visibility = ["//mca/report:__pkg__"],
    deps = [
        "//mca/model",
        "//mca/report",
        "//mca/report:writing",
        "@llvm//:support",
        "@system//:absl",
    ],
)

load("//mca:defs.bzl", "mca_layer")
load("//tests:defs.bzl", "cc_package_test")

mca_layer(
    name = "model",
    visibility = ["//:__subpackages__"],
    deps = ["@system//:absl"],
)

cc_package_test(
    name = "model_test",
    deps = [
        ":model",
    ],
)

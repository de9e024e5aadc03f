load("//mca:defs.bzl", "mca_layer")
load("//tests:defs.bzl", "cc_package_test")

_HERE = "@bazel_tools//src/conditions:linux_x86_64"

# The only layer that runs its input.
mca_layer(
    name = "host",
    srcs = select({
        _HERE: glob(
            ["*.cc"],
            exclude = [
                "*_test.cc",
                "no_stopwatch.cc",
            ],
        ),
        "//conditions:default": ["no_stopwatch.cc"],
    }),
    visibility = ["//tools:__pkg__"],
    deps = [
        "//mca",
        "//mca/isa",
        "//mca/isa/x86/timing",
        "//mca/model",
        "//mca/target",
        "@llvm//:support",
        "@system//:absl",
    ],
)

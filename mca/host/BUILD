load("//mca:defs.bzl", "mca_layer")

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

cc_test(
    name = "host_test",
    size = "small",
    srcs = select({
        _HERE: glob(["*_test.cc"]),
        "//conditions:default": [],
    }),
    deps = [
        ":host",
        "//mca/isa/x86/timing",
        "@system//:gtest_main",
    ],
)

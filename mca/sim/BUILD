load("//mca:defs.bzl", "mca_layer")
load("//tests:defs.bzl", "cc_package_test")

mca_layer(
    name = "sim",
    # The cycle loop needs every register.
    copts = select({
        "//tools/sanitizers:on": [],
        "//conditions:default": [
            "-O3",
            "-mllvm",
            "-inline-threshold=2000",
            "-fomit-frame-pointer",
            "-fno-stack-protector",
        ],
    }),
    visibility = [
        "//benchmarks:__pkg__",
        "//mca:__pkg__",
        "//mca/analysis:__pkg__",
        "//mca/fit:__pkg__",
    ],
    deps = [
        "//mca/builder",
        "//mca/model",
        "@system//:absl",
    ],
)

cc_package_test(
    name = "sim_test",
    deps = [
        ":sim",
        "//mca/builder",
        "//mca/builder:test_machine",
        "//mca/model",
        "@system//:absl",
    ],
)

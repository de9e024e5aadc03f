load("//mca:defs.bzl", "mca_layer")
load("//tests:defs.bzl", "cc_package_test")

mca_layer(
    name = "builder",
    visibility = [
        "//benchmarks:__pkg__",
        "//mca:__pkg__",
        "//mca/analysis:__pkg__",
        "//mca/fit:__pkg__",
        "//mca/sim:__pkg__",
    ],
    deps = [
        "//mca/model",
        "@system//:absl",
    ],
)

cc_library(
    name = "test_machine",
    testonly = True,
    hdrs = glob(["test_*.h"]),
    visibility = ["//mca/sim:__pkg__"],
    deps = [
        ":builder",
        "//mca/model",
    ],
)

cc_package_test(
    name = "builder_test",
    deps = [
        ":builder",
        ":test_machine",
        "//mca/model",
        "@system//:absl",
    ],
)

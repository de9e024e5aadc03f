load("//tests:defs.bzl", "cc_package_test")

cc_library(
    name = "targets",
    testonly = True,
    srcs = glob(
        ["*.cc"],
        exclude = [
            "*_test.cc",
            "fuzzer.cc",
        ],
    ),
    hdrs = glob(["*.h"]),
    deps = [
        "//mca",
        "//mca/model",
        "//mca/report:renderers",
        "//tests:analyze",
        "@llvm//:support",
        "@system//:absl",
    ],
)

# For tests/fuzz/run, which builds it with --config=fuzz.
cc_binary(
    name = "fuzzer",
    testonly = True,
    srcs = ["fuzzer.cc"],
    linkopts = ["-fsanitize=fuzzer"],
    tags = ["manual"],
    deps = [":targets"],
)

cc_package_test(
    name = "fuzz_test",
    data = ["//testdata/fuzz"],
    deps = [
        ":targets",
        "@system//:absl",
    ],
)

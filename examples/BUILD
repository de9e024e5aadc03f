load("//tools:rules.bzl", "mca_report", "mca_test")

cc_binary(
    name = "library",
    srcs = ["library.cc"],
    deps = [
        "//mca",
        "@system//:absl",
    ],
)

filegroup(
    name = "loops",
    srcs = glob(["*.s"]),
    visibility = ["//tests:__pkg__"],
)

cc_library(
    name = "checksum",
    srcs = ["checksum.cc"],
    # The budgets below are for this code, whatever the rest is built with.
    copts = [
        "-O2",
        "-fno-sanitize=all",
    ],
)

mca_report(
    name = "checksum_report",
    cpu = "skylake",
    format = "csv",
    target = ":checksum",
    visibility = ["//tests:__pkg__"],
)

mca_test(
    name = "checksum_test",
    cpu = "skylake",
    function = "Checksum",
    max_cycles = 4,
    target = ":checksum",
)

# It fails, which //tests:bazel_rules_test expects.
mca_test(
    name = "over_budget_test",
    cpu = "skylake",
    function = "Checksum|it's $(quoted)",
    max_cycles = 3.5,
    tags = ["manual"],
    target = ":checksum",
    visibility = ["//tests:__pkg__"],
)

load(":defs.bzl", "cc_package_test", "py_package_tests")

package(default_visibility = ["//:__subpackages__"])

exports_files(["unittest_main.py"])

py_library(
    name = "programs",
    srcs = ["programs.py"],
    data = [
        "//tools:mca",
        "@llvm//:llvm-mc",
        "@llvm//:llvm-mca",
    ],
)

py_library(
    name = "random_code",
    srcs = ["random_code.py"],
)

py_package_tests(
    data = [
        "//docs:tested_pages",
        "//examples:checksum_report",
        "//examples:loops",
        "//examples:over_budget_test",
        "//tools:mca-host",
    ],
    threaded = [
        "comparison_test",
        "determinism_test",
    ],
    deps = [
        ":programs",
        ":random_code",
        "//testdata/inputs:runner",
    ],
)

cc_library(
    name = "analyze",
    hdrs = ["analyze.h"],
    deps = [
        "//mca",
        "@system//:absl",
    ],
)

cc_package_test(
    name = "api_test",
    tags = ["threads"],
    deps = [
        ":analyze",
        "//mca",
        "//mca/model",
        "@system//:absl",
    ],
)

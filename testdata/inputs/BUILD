load("//tests:defs.bzl", "py_package_tests")

py_library(
    name = "runner",
    srcs = ["runner.py"],
    visibility = ["//:__subpackages__"],
    deps = ["//tests:programs"],
)

py_library(
    name = "random_c",
    srcs = ["random_c.py"],
)

py_package_tests(
    data = glob(["kernels.*"]),
    threaded = ["compilers_test"],
    deps = [
        ":random_c",
        ":runner",
    ],
)

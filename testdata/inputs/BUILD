load("//tests:defs.bzl", "py_package_tests")

py_library(
    name = "runner",
    srcs = ["runner.py"],
    visibility = ["//:__subpackages__"],
    deps = ["//tests:programs"],
)

py_package_tests(
    data = glob(["kernels.*"]),
    threaded = ["compilers_test"],
    deps = [":runner"],
)

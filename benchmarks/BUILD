load("//tests:defs.bzl", "py_package_tests")

cc_binary(
    name = "micro",
    srcs = glob([
        "*.cc",
        "*.h",
    ]),
    deps = [
        "//mca",
        "//mca/builder",
        "//mca/cpu",
        "//mca/input:program",
        "//mca/input/assembly",
        "//mca/isa",
        "//mca/model",
        "//mca/report:renderers",
        "//mca/sim",
        "//mca/target",
        "@llvm//:support",
        "@system//:absl",
        "@system//:benchmark",
    ],
)

py_binary(
    name = "dashboard",
    srcs = [
        "dashboard.py",
        "history.py",
        "measure.py",
        "page.py",
        "regressions.py",
        "workloads.py",
    ],
    data = [":micro"],
    deps = [
        "//tests:programs",
        "//tests:random_code",
    ],
)

py_binary(
    name = "sweep",
    srcs = ["sweep.py"],
    deps = [":dashboard"],
)

py_binary(
    name = "accuracy",
    srcs = ["accuracy.py"],
    deps = ["//tests:programs"],
)

py_package_tests(
    data = ["//testdata/measured"],
    deps = [
        ":accuracy",
        ":dashboard",
    ],
)

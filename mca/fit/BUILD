load("//mca:defs.bzl", "mca_layer")
load("//tests:defs.bzl", "cc_package_test")

_DEPS = [
    "//mca",
    "//mca/builder",
    "//mca/cpu",
    "//mca/input",
    "//mca/input:program",
    "//mca/isa",
    "//mca/isa/x86/timing",
    "//mca/model",
    "//mca/sim",
    "//mca/target",
    "//models:builtin",
    "//tablegen:loader",
    "@llvm//:mc",
    "@system//:absl",
]

# It runs nothing: a RegionTimer stands for the CPU.
mca_layer(
    name = "fit",
    visibility = ["//tools:__pkg__"],
    deps = _DEPS,
)

cc_package_test(
    name = "fit_test",
    size = "medium",
    deps = _DEPS + [":fit"],
)

load("//mca:defs.bzl", "mca_layer")
load("//tests:defs.bzl", "cc_package_test")

_FOLDERS = [
    "aarch64",
    "amdgpu",
    "arm",
    "mips",
    "powerpc",
    "riscv",
    "systemz",
    "x86",
]

_DEPS = [
    "//mca/model",
    "//mca/target",
    "@llvm//:mc",
    "@system//:absl",
]

# What the other layers see. Only the registry knows the folders.
mca_layer(
    name = "isa",
    srcs = ["registry.cc"],
    visibility = [
        "//benchmarks:__pkg__",
        "//mca:__pkg__",
        "//mca/cpu:__pkg__",
        "//mca/fit:__pkg__",
        "//mca/host:__pkg__",
        "//mca/input:__subpackages__",
        "//mca/isa:__subpackages__",
        "//tablegen:__pkg__",
    ],
    deps = _DEPS + [":interface"] + [":" + folder for folder in _FOLDERS],
)

mca_layer(
    name = "interface",
    srcs = glob(
        ["*.cc"],
        exclude = [
            "*_test.cc",
            "registry.cc",
        ],
    ),
    deps = _DEPS,
)

[mca_layer(
    name = folder,
    srcs = glob([folder + "/*.cc"]),
    hdrs = glob([folder + "/*.h"]),
    visibility = ["//mca/isa:__subpackages__"],
    deps = _DEPS + [":interface"],
) for folder in _FOLDERS]

cc_package_test(
    name = "isa_test",
    deps = _DEPS + [
        ":isa",
        ":x86",
    ],
)

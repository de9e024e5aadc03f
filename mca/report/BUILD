load("//mca:defs.bzl", "mca_layer")
load("//tests:defs.bzl", "cc_package_test")

mca_layer(
    name = "report",
    srcs = [
        "explanation.cc",
        "report.cc",
    ],
    hdrs = [
        "explanation.h",
        "report.h",
        "views.h",
    ],
    visibility = [
        "//benchmarks:__pkg__",
        "//mca:__pkg__",
        "//mca/analysis:__pkg__",
    ],
    deps = [
        "//mca/model",
        "//mca/sim",
        "@system//:absl",
    ],
)

mca_layer(
    name = "renderers",
    srcs = glob(
        [
            "*_renderer.cc",
            "html_*",
            "json_*",
            "text_*",
            "wording.*",
        ],
        exclude = ["*_test.cc"],
    ),
    hdrs = ["renderers.h"],
    visibility = ["//visibility:public"],
    deps = [
        ":report",
        "//mca/model",
        "//mca/sim",
        "@llvm//:support",
        "@system//:absl",
    ],
)

cc_package_test(
    name = "report_test",
    deps = [
        ":renderers",
        "@llvm//:support",
    ],
)

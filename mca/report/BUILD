load("//mca:defs.bzl", "mca_layer")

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
        "//mca/report:__subpackages__",
    ],
    deps = [
        "//mca/model",
        "@system//:absl",
    ],
)

# What the renderers share.
mca_layer(
    name = "writing",
    srcs = [
        "text_writer.cc",
        "wording.cc",
    ],
    hdrs = [
        "renderers.h",
        "text_writer.h",
        "wording.h",
    ],
    visibility = ["//mca/report:__subpackages__"],
    deps = [
        ":report",
        "//mca/model",
        "@llvm//:support",
        "@system//:absl",
    ],
)

cc_library(
    name = "renderers",
    hdrs = ["renderers.h"],
    visibility = ["//visibility:public"],
    deps = [
        ":report",
        "//mca/report/html",
        "//mca/report/json",
        "//mca/report/text",
        "@llvm//:support",
    ],
)

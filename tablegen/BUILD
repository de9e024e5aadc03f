load("//mca:defs.bzl", "mca_layer")
load("//tests:defs.bzl", "cc_package_test")

mca_layer(
    name = "loader",
    srcs = glob(
        [
            "*_loader.*",
            "opcode_matcher.*",
            "record_reader.*",
            "user_model.*",
        ],
        exclude = [
            "model_loader.h",
            "user_model.h",
        ],
    ),
    hdrs = [
        "model_loader.h",
        "user_model.h",
    ],
    visibility = [
        "//mca:__pkg__",
        "//mca/fit:__pkg__",
    ],
    deps = [
        "//mca/cpu",
        "//mca/isa",
        "//mca/model",
        "//mca/target",
        "@llvm//:tablegen",
        "@system//:absl",
    ],
)

cc_library(
    name = "table_emitter",
    srcs = ["table_emitter.cc"],
    hdrs = ["table_emitter.h"],
    deps = [
        "//mca/model",
        "@system//:absl",
    ],
)

cc_binary(
    name = "model_compiler",
    srcs = ["model_compiler.cc"],
    visibility = ["//models:__pkg__"],
    deps = [
        ":loader",
        ":table_emitter",
        "//mca/model",
        "@llvm//:support",
        "@system//:absl",
    ],
)

cc_package_test(
    name = "tablegen_test",
    data = ["//models:schema.td"],
    deps = [
        ":loader",
        "//mca/model",
        "@system//:absl",
    ],
)

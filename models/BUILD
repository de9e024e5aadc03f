load("//tablegen:defs.bzl", "mca_model_library")

exports_files(
    ["schema.td"],
    visibility = ["//visibility:public"],
)

mca_model_library(
    name = "builtin",
    includes = ["schema.td"] + glob(["common/*.td"]),
    models = glob(
        ["*.td"],
        exclude = ["schema.td"],
    ),
    visibility = ["//mca:__subpackages__"],
)

cc_library(
    name = "table_owners",
    hdrs = ["table_owners.h"],
    visibility = ["//mca/cpu:__pkg__"],
)

filegroup(
    name = "sources",
    srcs = glob(["**/*.td"]),
    visibility = ["//tools:__pkg__"],
)

package(default_visibility = ["//visibility:public"])

config_setting(
    name = "on",
    define_values = {"sanitized": "true"},
)

# .bazelrc has it linked into every program of a sanitized build.
cc_library(
    name = "defaults",
    srcs = ["defaults.cc"],
    alwayslink = True,
)

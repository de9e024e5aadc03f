_SHARED = [
    "console",
    "flags",
    "output_file",
    "run",
]

cc_library(
    name = "command_line",
    srcs = [name + ".cc" for name in _SHARED],
    hdrs = [name + ".h" for name in _SHARED],
    linkstatic = True,
    deps = [
        "//mca",
        "//mca/report:renderers",
        "@llvm//:support",
        "@system//:absl",
    ],
)

# It must be position-independent, which leaves the low addresses to the code that it times.
cc_binary(
    name = "mca-host",
    srcs = ["mca_host.cc"],
    features = ["fully_static_link"],
    linkopts = select({
        "//tools/sanitizers:on": [],
        "//conditions:default": ["-static-pie"],
    }),
    visibility = ["//visibility:public"],
    deps = [
        ":command_line",
        "//mca",
        "//mca/fit",
        "//mca/host",
        "@llvm//:support",
        "@system//:absl",
    ],
)

cc_binary(
    name = "mca",
    srcs = ["mca.cc"],
    features = ["fully_static_link"],
    linkopts = [
        # A file that is written in one piece is cached in large pages, and starts a quarter sooner while they last.
        "-Wl,--no-mmap-output-file",
        # Off a 2 MB boundary, the kernel maps only what is touched of them, which halves the resident size.
        "-Wl,--image-base=0x210000",
        # LLVM's static constructors then share a few pages.
        "-Wl,-z,keep-text-section-prefix",
    ],
    visibility = ["//visibility:public"],
    deps = [":command_line"],
)

_PACKAGED = [
    "//:documents",
    "//docs:manual",
    "//models:sources",
    "//tools/packaging:completion.bash",
]

genrule(
    name = "package",
    srcs = [
        ":mca",
        ":mca-host",
    ] + _PACKAGED,
    outs = [
        "mca.tar.gz",
        "mca.deb",
    ],
    cmd = "$(location //tools/packaging:build.sh) $(location :mca) $(location :mca-host) $(OUTS) %s" %
          " ".join(["$(rootpaths %s)" % files for files in _PACKAGED]),
    tools = ["//tools/packaging:build.sh"],
    visibility = ["//tools/packaging:__pkg__"],
)

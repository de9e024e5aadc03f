filegroup(
    name = "fuzz",
    srcs = glob(["*/*"]),
    visibility = ["//tests/fuzz:__pkg__"],
)

"""The libraries that //mca is made of."""

def mca_layer(name, srcs = None, hdrs = None, **kwargs):
    """A cc_library, by default of all the package's files but its tests.

    Args:
      name: The name of the cc_library.
      srcs: Its sources.
      hdrs: Its headers.
      **kwargs: Its other attributes.
    """
    native.cc_library(
        name = name,
        srcs = srcs or native.glob(["*.cc"], exclude = ["*_test.cc"]),
        hdrs = native.glob(["*.h"], exclude = ["test_*"]) if hdrs == None else hdrs,
        # Shared libraries would each get a part of LLVM's archives, and its registries twice.
        linkstatic = True,
        **kwargs
    )

"""Compiles processor models into C++ tables."""

load("//mca:defs.bzl", "mca_layer")

def mca_model_library(name, models, includes, visibility = None):
    """Checks the models, and defines mca::BuiltinModels() as their tables.

    Args:
      name: The name of the cc_library.
      models: A .td file for each CPU.
      includes: The .td files that those include, which are also built into the
        binary. The first is the schema.
      visibility: That of the cc_library.
    """
    compiler = "//tablegen:model_compiler"
    native.genrule(
        name = name + "_tables",
        srcs = models + includes,
        outs = [name + "_tables.cc"],
        cmd = "$(location %s) -root $$(dirname $$(dirname $(location %s))) -o $@ %s %s" % (
            compiler,
            includes[0],
            " ".join(["-embed %s/%s" % (native.package_name(), path) for path in includes]),
            " ".join(["$(location %s)" % model for model in models]),
        ),
        tools = [compiler],
    )
    mca_layer(
        name = name,
        srcs = [name + "_tables.cc"],
        hdrs = [],
        visibility = visibility,
        deps = ["//mca/model"],
    )

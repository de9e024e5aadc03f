"""Test targets for whatever tests a package has."""

def cc_package_test(name, deps, data = [], tags = [], size = "small"):
    """One binary for all *_test.cc files of the package, since each link of LLVM is large.

    Args:
      name: The name of the cc_test.
      deps: Libraries besides GoogleTest.
      data: Files that the tests read.
      tags: Those of the cc_test.
      size: Likewise.
    """
    native.cc_test(
        name = name,
        size = size,
        srcs = native.glob(["*_test.cc"]),
        data = data,
        tags = tags,
        deps = deps + ["@system//:gtest_main"],
    )

def py_package_tests(deps, data = [], threaded = [], name = None):  # buildifier: disable=unused-variable
    """A target for each *_test.py file of the package.

    Args:
      deps: The libraries that the tests import.
      data: Files that the tests read.
      threaded: The targets that --config=tsan is to run.
      name: Not used: each target is named after its file.
    """
    for source in native.glob(["*_test.py"]):
        module = source[:-len(".py")]
        native.py_test(
            name = module,
            size = "small",
            srcs = [source, "//tests:unittest_main.py"],
            main = "//tests:unittest_main.py",
            args = [native.package_name().replace("/", ".") + "." + module],
            data = data,
            tags = ["threads"] if module in threaded else [],
            deps = deps,
        )

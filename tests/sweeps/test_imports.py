"""import-linter orders each app's layers. This keeps circles out of a layer too, counting type-only imports."""

import tomllib
from graphlib import TopologicalSorter

import grimp

from rig.servers import ROOT


def test_no_modules_import_each_other_in_a_circle():
    apps = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["importlinter"]["root_packages"]
    graph = grimp.build_graph(*apps, cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert len(list(TopologicalSorter(imports).static_order())) == len(imports) > 300

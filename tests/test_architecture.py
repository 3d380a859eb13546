"""What `lint-imports` cannot see: circles between the modules of one package, and questions about types."""

import re
from graphlib import TopologicalSorter
from pathlib import Path

import grimp

import neuropro


def test_no_module_imports_itself_through_others():
    """Imports inside functions count too."""
    graph = grimp.build_graph("neuropro", exclude_type_checking_imports=True, cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    order = list(TopologicalSorter(imports).static_order())  # a CycleError names the circle
    assert order.index("neuropro.errors") < order.index("neuropro.gui.app")


def test_only_the_outputs_ask_what_type_an_output_is():
    asking = re.compile(r"isinstance\([^()]*\w+Output\b|case \w+Output\(|is \w+Output\b")
    sources = Path(neuropro.__file__).parent.rglob("*.py")
    assert {path.parent.name for path in sources if asking.search(path.read_text("utf-8"))} == {"outputs"}

import ast
from graphlib import TopologicalSorter

from tests.support import ROOT

SOURCES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): ast.parse(
        path.read_bytes()
    )
    for path in (ROOT / "peerdesk").rglob("*.py")
}


def imports_of(tree):
    """Late imports and those for type checking too."""
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom):
            for name in node.names:
                yield f"{node.module}.{name.name}" if f"{node.module}.{name.name}" in SOURCES else node.module


def test_no_files_import_each_other():
    graph = {name: set(imports_of(tree)) & SOURCES.keys() for name, tree in SOURCES.items()}
    assert set(TopologicalSorter(graph).static_order()) == SOURCES.keys()


def test_every_edit_goes_through_one_door():
    callers = {
        name
        for name, tree in SOURCES.items()
        for node in ast.walk(tree)
        if isinstance(node, ast.Attribute) and node.attr == "record" and "store" in ast.unparse(node.value)
    }
    assert callers == {"peerdesk.gui.workspace.workspace"}

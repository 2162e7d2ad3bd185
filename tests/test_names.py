import ast
from collections import defaultdict
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


@pytest.mark.parametrize("package", ["imbstats", "imblearn_core"])
def test_no_two_classes_of_a_package_share_a_name(package):
    homes = defaultdict(list)
    for path in ROOT.glob(f"{package}/**/*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.ClassDef):
                homes[node.name].append(str(path.relative_to(ROOT)))
    assert "InputError" in homes
    assert {name: paths for name, paths in homes.items() if len(paths) > 1} == {}

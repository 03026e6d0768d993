"""Building the site, and small sites that use the same configuration."""

import json
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="session")
def mkdocs():
    """Runs `mkdocs build --strict` on a configuration file."""
    if not all(map(find_spec, ["mkdocs", "material", "math_core", "ziamath"])):
        pytest.skip("the docs extra is not installed")

    def build(config, folder):
        command = ["mkdocs", "build", "--strict", "--config-file", config, "--site-dir", folder]
        return subprocess.run(
            [sys.executable, "-m", *command], cwd=ROOT, capture_output=True, encoding="utf-8"
        )

    return build


@pytest.fixture(scope="session")
def site(mkdocs, node, tmp_path_factory):
    """The folder of the built site, which runs the JavaScript adapter."""
    folder = tmp_path_factory.mktemp("site")
    done = mkdocs(ROOT / "mkdocs.yml", folder)
    assert done.returncode == 0, done.stderr
    return folder


@pytest.fixture
def build_page(mkdocs, tmp_path):
    """Builds a site of one page, with the real site's settings."""

    def build(text):
        (tmp_path / "pages").mkdir()
        (tmp_path / "pages/index.md").write_text(text, encoding="utf-8")
        config = {"INHERIT": str(ROOT / "mkdocs.yml"), "docs_dir": "pages", "nav": ["index.md"]}
        (tmp_path / "mkdocs.yml").write_text(json.dumps(config | {"watch": []}))
        return mkdocs(tmp_path / "mkdocs.yml", tmp_path / "site")

    return build

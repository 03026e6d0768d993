"""Building the site, and small sites that use the same configuration."""

import json
import os
import shutil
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

    def build(config, folder, **variables):
        command = ["mkdocs", "build", "--strict", "--config-file", config, "--site-dir", folder]
        return subprocess.run(
            [sys.executable, "-m", *command],
            cwd=ROOT,
            env=os.environ | variables,
            capture_output=True,
            encoding="utf-8",
        )

    return build


@pytest.fixture(scope="session")
def site(mkdocs, tmp_path_factory):
    """The folder of the built site. For the build, `node` and `java` are programs that fail."""
    folder, programs = tmp_path_factory.mktemp("site"), tmp_path_factory.mktemp("programs")
    for name in ("node", "java"):
        (programs / name).symlink_to(shutil.which("false"))
    done = mkdocs(ROOT / "mkdocs.yml", folder, PATH=f"{programs}{os.pathsep}{os.environ['PATH']}")
    assert done.returncode == 0, done.stderr
    return folder


@pytest.fixture(params=[1280, 390], ids=["desktop", "phone"])
def page(request, browser):
    """A tab with no network and a clipboard, at each of two widths. A script's error fails it."""
    phone = request.param < 500
    with browser.new_context(
        viewport={"width": request.param, "height": 800},
        has_touch=phone,
        offline=True,
        reduced_motion="reduce",
        permissions=["clipboard-read", "clipboard-write"],
    ) as context:
        tab, errors = context.new_page(), []
        tab.set_default_timeout(15_000)
        tab.on("pageerror", lambda error: errors.append(error))
        yield tab
    assert errors == []


@pytest.fixture(scope="session")
def build_page(mkdocs, tmp_path_factory):
    """Builds a site of one page, with the real site's settings. Gives the run and the folder."""

    def build(text):
        folder = tmp_path_factory.mktemp("page")
        shutil.copytree(ROOT / "docs/assets", folder / "pages/assets")
        (folder / "pages/index.md").write_text(text, encoding="utf-8")
        config = {"INHERIT": str(ROOT / "mkdocs.yml"), "docs_dir": "pages", "nav": ["index.md"]}
        config |= {"watch": [], "hooks": [str(ROOT / "docs/live/search.py")]}
        (folder / "mkdocs.yml").write_text(json.dumps(config))
        return mkdocs(folder / "mkdocs.yml", folder / "site"), folder / "site"

    return build

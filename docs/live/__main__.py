"""Try pages without building the site: `python -m docs.live docs/verify.md` prints their HTML."""

import sys
from pathlib import Path

from markdown import markdown
from mkdocs.config import load_config

from docs.live import ROOT

config = load_config(str(ROOT / "mkdocs.yml"))
for name in sys.argv[1:]:
    text = Path(name).read_text(encoding="utf-8")
    print(
        markdown(text, extensions=config.markdown_extensions, extension_configs=config.mdx_configs)
    )

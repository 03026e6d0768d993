site_name: refimpl
site_description: Three decision-tree patents and C4.5, in exact arithmetic
use_directory_urls: false  # so that the built site opens from the disk, with no server
exclude_docs: /live/
hooks: [docs/live/search.py]
watch: [refimpl, golden]

theme:
  name: material
  font: false  # no requests to a font service
  # The folder of the maths font, which MkDocs copies into the site.
  custom_dir: !!python/object/apply:docs.live.maths.font_folder []
  icon:
    logo: material/file-tree
  features:
    - content.code.copy
    - navigation.footer
    - navigation.sections
    - toc.follow
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      primary: custom
      toggle: {icon: material/weather-night, name: Switch to dark}
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      primary: custom
      toggle: {icon: material/weather-sunny, name: Switch to light}
extra_css: [assets/site.css]
extra_javascript: [assets/copy.js]
extra:
  polyfills: [assets/search.js]  # which the theme loads before its own script
  generator: false

validation:
  omitted_files: warn
  unrecognized_links: warn
  anchors: warn
  links:
    absolute_links: relative_to_docs

markdown_extensions:
  - admonition
  - attr_list
  - def_list
  - md_in_html
  - tables
  - toc: {permalink: true, toc_depth: 3}
  - pymdownx.details
  - pymdownx.highlight: {pygments_lang_class: true}
  - pymdownx.superfences
  - docs.live.extension

nav:
  - Start: index.md
  - Foundations:
      - Information: foundations/information.md
      - Growing a tree: foundations/trees.md
      - Exact ties: foundations/exactness.md
      - C4.5: foundations/c45.md
  - The patents:
      - Cost-sensitive tree: patents/cost-sensitive.md
      - Case-based classifier: patents/case-based.md
      - Uncertain tree: patents/uncertain.md
      - Our readings: readings.md
      - Do they work?: results.md
  - Your implementation:
      - From claim to code: steps.md
      - Verify it: verify.md
      - Your own formula: your-formula.md
      - Golden cases:
          - Shared rules: cases/shared.md
          - C4.5: cases/c45.md
          - Cost-sensitive: cases/cost-sensitive.md
          - Case-based: cases/case-based.md
          - Uncertain: cases/uncertain.md
  - Reference:
      - Every rule: reference/rules.md
      - Command line: reference/command-line.md
      - Python API: reference/api.md
      - Files: reference/files.md
      - Protocol: reference/protocol.md
      - Parameters and limits: reference/parameters.md
  - The project:
      - Speed: speed.md
      - Architecture: architecture.md
      - Changelog: changelog.md

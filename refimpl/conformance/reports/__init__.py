"""A run's report: as `text` for people, and as `json` or `junit` for programs."""

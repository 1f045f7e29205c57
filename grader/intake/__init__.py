"""The intake that `check` and `batch` share: what the engine reads, plus archives and encodings."""

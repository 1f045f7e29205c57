"""The last stage: the pages, tables and summary in the output folder."""

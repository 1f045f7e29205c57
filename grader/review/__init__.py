"""The desk: where the staff settle, mark and release what a batch has graded."""

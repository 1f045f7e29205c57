"""The second stage: grading what has changed, on this machine or a cluster, and storing it."""

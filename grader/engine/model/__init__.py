"""The records that pass between the stages: key, requests, observations and report."""

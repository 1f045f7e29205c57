"""The part of diagnosis that needs the reference and Hypothesis, which a kit does not have."""

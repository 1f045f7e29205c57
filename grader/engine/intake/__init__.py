"""From the files that were handed in to a program that can be run."""

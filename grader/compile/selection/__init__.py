"""Chooses, from many generated cases, the few that are likeliest to catch a wrong program."""

"""Every loop over runs: probe, then steer; sample again; follow through."""

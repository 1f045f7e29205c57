"""What rigs and observes a run inside the guest. An instrument never sees an answer."""

"""The `shows` demand: facts that the output must hold."""

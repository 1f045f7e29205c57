"""The stacked deck: estimates that are made by dealing hands of cards."""

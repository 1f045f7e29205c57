"""What runs beside student code. It observes; it never sees an expected answer."""

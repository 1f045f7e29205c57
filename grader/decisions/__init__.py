"""What the staff decide, how it is stored and merged, and what it comes to for each student."""

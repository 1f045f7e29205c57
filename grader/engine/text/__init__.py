"""The report as text for a beginner, and the wording that the other formats share."""

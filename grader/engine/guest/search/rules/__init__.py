"""Each rule yields the edits of one sort. `diagnosis.kinds` has the words for each kind of edit."""

"""Every LMS that the batch knows. A new one is a file in this folder and an entry here."""

from grader.batch.lms import blackboard, brightspace, canvas, gradescope, moodle

# The stricter the names in an LMS's download, the earlier it is tried.
REGISTRY = (gradescope.LMS, moodle.LMS, blackboard.LMS, brightspace.LMS, canvas.LMS)

"""The JSON Schemas that give editors completion. To renew the shipped ones, run this module."""

import json
from pathlib import Path

from grader.engine.atomic import write_atomically
from grader.spec.course import ASSIGNMENT_FILE
from grader.spec.models import AssignmentSpec, ExerciseSpec

SHIPPED = Path(__file__).resolve().parent / "schemas"
FOLDER_IN_COURSE = "schemas"
DIALECT = "http://json-schema.org/draft-07/schema#"  # the newest that every YAML editor reads


def schema_files() -> dict[str, str]:
    """Return the text of each schema, by file name."""
    files = {}
    for name, model in (("assignment.json", AssignmentSpec), ("exercise.json", ExerciseSpec)):
        schema = {"$schema": DIALECT, **model.model_json_schema()}
        files[name] = json.dumps(schema, indent=1) + "\n"
    return files


def modeline(spec_file: str) -> str:
    """Return the first line of a spec, which tells an editor where its schema is."""
    name = "assignment.json" if spec_file == ASSIGNMENT_FILE else "exercise.json"
    return f"# yaml-language-server: $schema=../../{FOLDER_IN_COURSE}/{name}\n"


if __name__ == "__main__":
    for file, text in schema_files().items():
        write_atomically(SHIPPED / file, text)

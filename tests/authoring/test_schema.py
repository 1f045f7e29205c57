import json
from pathlib import Path

import pytest
import yaml
from courses import one_function
from jsonschema import Draft7Validator

from grader.authoring.schema import SHIPPED, schema_files

ROOT = Path(__file__).resolve().parents[2]
SPECS = [*ROOT.glob("specs/*/*.yaml"), *ROOT.glob("examples/course/specs/*/*.yaml")]


def complaints(text, name="exercise.json"):
    """An editor's parser gives numbers and booleans their types, and makes every key text."""
    data = json.loads(json.dumps(yaml.safe_load(text)))
    validator = Draft7Validator(json.loads((SHIPPED / name).read_text("utf-8")))
    return [error.message for error in validator.iter_errors(data)]


def test_the_shipped_schemas_are_those_of_the_models():
    shipped = {path.name: json.loads(path.read_text("utf-8")) for path in SHIPPED.iterdir()}
    current = {name: json.loads(text) for name, text in schema_files().items()}
    assert shipped == current, "run: python -m grader.authoring.schema"
    for schema in shipped.values():
        Draft7Validator.check_schema(schema)


@pytest.mark.parametrize("spec", SPECS, ids=lambda spec: f"{spec.parent.name}/{spec.name}")
def test_real_specs_satisfy_the_schema(spec):
    name = "assignment.json" if spec.stem == "assignment" else "exercise.json"
    assert complaints(spec.read_text("utf-8"), name) == []


@pytest.mark.parametrize(
    "check",
    ["{hiden: true}", "{arguments: same}", "{shows: {exact: true}}", "{each: {n: {lst: 1}}}"],
)
def test_the_schema_marks_a_mistake(check):
    assert complaints(one_function("f(1)")) == []
    assert complaints(one_function(check))

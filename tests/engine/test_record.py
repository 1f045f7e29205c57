import pickle
from dataclasses import FrozenInstanceError, asdict, fields, replace

import pytest

from grader.engine.model.record import field, record
from grader.engine.model.record import replace as quick_replace


@record
class Parcel:
    name: str
    weight: int = 1
    labels: dict = field(default_factory=dict)


def test_a_record_behaves_as_a_frozen_dataclass():
    parcel = Parcel("a", weight=2)
    assert asdict(parcel) == {"name": "a", "weight": 2, "labels": {}}
    assert repr(parcel) == "Parcel(name='a', weight=2, labels={})"
    assert replace(parcel, weight=1) == Parcel("a") != parcel == pickle.loads(pickle.dumps(parcel))
    assert parcel.labels is not Parcel("a").labels
    assert len({Parcel("a", labels=()), Parcel("a", 1, ())}) == 1
    with pytest.raises(FrozenInstanceError):
        parcel.weight = 3


def test_the_engine_replaces_as_dataclasses_does():
    parcel = Parcel("a", labels={"to": "b"})
    assert quick_replace(parcel, weight=3) == replace(parcel, weight=3) != parcel
    assert [each.name for each in fields(Parcel)] == ["name", "weight", "labels"]
    with pytest.raises(TypeError, match="colour"):
        quick_replace(parcel, colour=1)


@pytest.mark.parametrize(
    ("positional", "named"),
    [((), {}), (("a", 1, {}, 2), {}), (("a",), {"name": "b"}), (("a",), {"colour": 1})],
)
def test_wrong_arguments_are_refused(positional, named):
    with pytest.raises(TypeError):
        Parcel(*positional, **named)

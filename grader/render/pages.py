"""The one Jinja2 set-up behind every HTML page."""

from functools import cache

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined

from grader.engine.model.picture import HEIGHT, WIDTH
from grader.engine.text import wording
from grader.engine.text.chart import chart
from grader.engine.text.dialogue import dialogue
from grader.engine.text.difference import first_difference
from grader.engine.text.visible import shortened, visible


@cache
def environment(package: str) -> Environment:
    """Return the templates in the package's `templates` folder, and behind them the shared ones.

    Every value that a template prints is escaped, and its control characters made visible.
    """
    templates = Environment(
        loader=ChoiceLoader([PackageLoader(package), PackageLoader("grader.render")]),
        autoescape=True,
        finalize=_shown,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
    )
    templates.globals.update(
        wording=wording,
        chart=chart,
        dialogue=dialogue,
        first_difference=first_difference,
        page_size=(WIDTH, HEIGHT),
        shortened=shortened,
    )
    return templates


def _shown(value: object) -> object:
    is_users_text = isinstance(value, str) and not hasattr(value, "__html__")
    return visible(str(value)) if is_users_text else value

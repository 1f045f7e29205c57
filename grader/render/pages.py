"""The one Jinja2 set-up behind every HTML page."""

from functools import cache

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined

from grader.engine.text.visible import visible


@cache
def environment(package: str) -> Environment:
    """Loads from the package's `templates` folder, then from the shared one with `base.css`.

    Every value that a template prints is escaped, and its control characters made visible.
    """
    return Environment(
        loader=ChoiceLoader([PackageLoader(package), PackageLoader("grader.render")]),
        autoescape=True,
        finalize=_shown,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
    )


def _shown(value: object) -> object:
    is_users_text = isinstance(value, str) and not hasattr(value, "__html__")
    return visible(str(value)) if is_users_text else value

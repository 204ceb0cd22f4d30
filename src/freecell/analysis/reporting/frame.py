"""Pages that need no other file, made from templates that extend frame.html."""

from base64 import b64encode
from pathlib import Path
from typing import Any

from freecell import __version__
from freecell.analysis.reporting import charts
from freecell.support.extras import require
from freecell.support.text import counted, inert

SIGNATURE = '<meta name="generator" content="freecell report">'

_jinja = require("jinja2", "report", "a report's page")


def render_page(template: str, **values: Any) -> bytes:
    """`template` is a path within the package. All text is escaped, control characters included."""
    environment = _jinja.Environment(
        loader=_jinja.FileSystemLoader(Path(__file__).parents[2]),
        autoescape=True,
        undefined=_jinja.StrictUndefined,
        trim_blocks=True,
    )
    environment.globals.update(version=__version__, signature=SIGNATURE, svg_of=_svg_of)
    environment.filters.update(counted=counted, thousands="{:,}".format)
    return inert(environment.get_template(template).render(values)).encode(errors="replace")


def _svg_of(chart: charts.Chart) -> str:
    return b64encode(charts.render({"": chart}, "svg")).decode()

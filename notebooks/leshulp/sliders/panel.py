"""Controls above a picture that is drawn anew at each change."""

from collections.abc import Callable
from typing import Any

from leshulp import markup
from leshulp.boxes import BOXES, MEANINGS, SCORES


def slider(label: str, value: int, low: int, high: int, show: Callable[[int], str] = str) -> Any:
    """Whole steps only, so that no float drifts; the label says what a step means, with a decimal comma."""
    import ipywidgets as widgets

    control = widgets.IntSlider(value, low, high, readout=False, tooltip=label, style={"description_width": "116px"})
    control.layout.width, control.layout.max_width = "366px", "98%"

    def relabel(change: object = None) -> None:
        control.description = f"{label}: {show(control.value)}"

    control.observe(relabel, "value")
    relabel()
    return control


def panel(template: str, values: Callable[..., dict[str, Any]], **controls: Any) -> None:
    """Show the controls, and the template filled with what `values` makes of them."""
    import ipywidgets as widgets

    picture = widgets.HTML(layout={"width": "100%"})

    def redraw(change: object = None) -> None:
        settings = {name: control.value for name, control in controls.items()}
        picture.value = markup.render(template, boxes=BOXES, meanings=MEANINGS, scores=SCORES, **values(**settings))

    for control in controls.values():
        control.observe(redraw, "value")
    redraw()
    style = widgets.HTML(markup.render("stijl.html"), layout={"display": "none"})
    row = widgets.HBox(list(controls.values()), layout={"flex_flow": "row wrap", "max_width": "780px"})
    markup.show(widgets.VBox([style, row, picture]))

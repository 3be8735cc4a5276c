"""Controls above a picture that is drawn anew at each change."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from leshulp import cells, markup
from leshulp.boxes import BOXES, MEANINGS, SCORES

WIDTH = 760  # at most, in pixels


def slider(label: str, value: int, low: int, high: int, show: Callable[[int], str] = str) -> Any:
    """Whole steps only, so that no float drifts; the label says what a step means, with a decimal comma."""
    import ipywidgets as widgets

    control = widgets.IntSlider(value, low, high, readout=False, tooltip=label, style={"description_width": "116px"})
    control.layout.flex = "1 1 300px"

    def relabel(change: object = None) -> None:
        control.description = f"{label}: {show(control.value)}"

    control.observe(relabel, "value")
    relabel()
    return control


def buttons(options: Mapping[str, object], chosen: object, width: int) -> Any:
    """A row of buttons of which one is down. `options` gives each label's value."""
    import ipywidgets as widgets

    return widgets.ToggleButtons(options=list(options.items()), value=chosen, style={"button_width": f"{width}px"})


def side_by_side(controls: Iterable[Any]) -> Any:
    """What does not fit goes to the next line."""
    import ipywidgets as widgets

    return widgets.HBox(list(controls), layout={"flex_flow": "row wrap"})


def show_widgets(*rows: Any) -> None:
    """A saved notebook keeps no widget. It does keep the advice below it, which the widget hides while it lives."""
    import ipywidgets as widgets

    box = widgets.VBox(layout={"max_width": f"{WIDTH}px"})
    key = box.model_id
    style = widgets.HTML(markup.render("wakker.html", key=key), layout={"display": "none"})
    box.children = [style, *rows]
    box.add_class(f"paneel-{key}")
    markup.show(box)
    markup.show(markup.Page(markup.render("slapend.html", key=key), ""))


def panel(template: str, values: Callable[..., dict[str, Any]], **controls: Any) -> None:
    """Show the controls, and the template filled with what `values` makes of them."""
    import ipywidgets as widgets

    picture = widgets.HTML()

    def redraw(change: object = None) -> None:
        settings = {name: control.value for name, control in controls.items()}
        picture.value = markup.render(template, boxes=BOXES, meanings=MEANINGS, scores=SCORES, **values(**settings))

    for control in controls.values():
        control.observe(redraw, "value")
    redraw()
    cells.after_each_cell(redraw)  # That cell may have mended the learner's function.
    show_widgets(side_by_side(controls.values()), picture)

"""Run inside a Jupyter kernel, beside a solved copy of the course. Prints median seconds as JSON."""

import json
import statistics
import time

import ipywidgets
import matplotlib.pyplot as plt
from IPython.display import display

import leshulp
from leshulp import markup
from oplossingen import bij_drempel, klasse_scores, verwarring


def median(action):
    times = []
    for step in range(20, 60):
        start = time.perf_counter()
        action(step)
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def figure(step=50, mail=leshulp.echte_mail()):  # noqa: B008
    counts = bij_drempel(*mail, step / 100)
    plt.figure(figsize=(5, 3))
    plt.bar(list(counts), list(counts.values()))
    plt.show()


def dragging(slider):
    return median(lambda step: setattr(slider, "value", slider.min + step % (slider.max - slider.min)))


seconds = {"figure": median(figure)}
seconds["interact"] = dragging(ipywidgets.interact(lambda step: figure(step), step=(0, 100)).widget.children[0])
for function in verwarring, klasse_scores, bij_drempel:
    seconds[f"controleer({function.__name__})"] = median(lambda _, f=function: display(leshulp.controleer(f)))
panels = []
markup.show = panels.append
for name in (name for name in leshulp.__all__ if name.startswith("verken_")):
    getattr(leshulp, name)()
    control = panels[-2].children[1].children[-1]  # A line of advice follows each panel.
    if isinstance(control, ipywidgets.IntSlider):
        seconds[name] = dragging(control)
print(json.dumps(seconds))

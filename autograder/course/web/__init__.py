"""The course as a static JupyterLite site.

site.py      the entry point: what is on the site
front.py     its first page
lite.py      JupyterLite, made calm and Dutch with settings/
pyodide.py   where the browser gets Python
packages.py  what is added to that Python
folder.py    replace an earlier site, and nothing else
extension/   runs in the page: the bar, saving, downloading and loading work
kernel/      runs in the browser's Python
"""

"""An IPython extension for the browser's Python. It is copied there under another name, so its imports are relative."""

"""The results folder: its settings, its gradebook and the files of stock nbgrader."""

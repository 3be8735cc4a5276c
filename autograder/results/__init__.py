"""The results folder: a stock nbgrader course, and the list and pages made from its gradebook."""

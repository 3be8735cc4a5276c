"""From zips and folders to attempts: who handed in which files, and when."""

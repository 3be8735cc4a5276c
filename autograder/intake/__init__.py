"""From zips and folders to who handed in what."""

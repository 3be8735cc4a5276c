"""The interactive panels. They draw HTML and SVG, which is fast enough to follow the hand."""

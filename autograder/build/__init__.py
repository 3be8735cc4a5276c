"""`cursus bouw`: from lesson sources to notebooks. The only part that imports nbgrader."""

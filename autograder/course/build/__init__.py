"""`cursus bouw`: from lesson sources to notebooks. It uses nbgrader's own preprocessors."""

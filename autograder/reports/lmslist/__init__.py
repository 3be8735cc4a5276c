"""Fill in the grade list that an instructor downloaded from their LMS."""

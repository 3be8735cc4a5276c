"""`cursus beoordeel`: the page on which an instructor settles holds and gives marks."""

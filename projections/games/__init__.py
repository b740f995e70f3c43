"""The wording of each game: a folder for each, with its teller and its catalogues."""

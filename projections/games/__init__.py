"""How each game is told: a folder for each, with its teller, its reports and its wording."""

"""The web application that players open on their phones, to follow play and propose actions."""

"""The code that the GM's and the players' web applications share: routing, pages, forms, seats."""

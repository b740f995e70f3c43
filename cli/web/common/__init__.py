"""What the GM's and the players' applications share: requests, pages, streams, forms and seats."""

"""What both applications are made of: requests, pages, streams, forms and seats."""

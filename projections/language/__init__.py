"""How things are said: the catalogues, the narrator, and the blocks that pages are made of."""

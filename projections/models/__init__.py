"""The projections from which the views are built. They read the whole record, secrets included."""

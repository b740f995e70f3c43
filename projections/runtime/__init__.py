"""The machinery of projections (read models): their base class, tables, runner and disk cache."""

from tests.projections.exports.browsing import tabs, visit

__all__ = ["tabs", "visit"]

"""The facts that are stored, and the state that they fold into. No game, store or notation."""

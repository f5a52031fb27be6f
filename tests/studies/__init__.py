"""Long studies of how far the verdicts can be trusted. The tests run short versions."""

"""The fault run: `make chaos`. docs/faults.md says what it does."""

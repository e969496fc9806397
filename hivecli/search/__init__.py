"""The prover. It knows positions, and nothing of records."""

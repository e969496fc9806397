"""What the prover can say of a played game."""

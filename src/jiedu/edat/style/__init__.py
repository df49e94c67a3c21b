"""Learning a house style: past texts become clauses with conditions, and targets for the decoder."""

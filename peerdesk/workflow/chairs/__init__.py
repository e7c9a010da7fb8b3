"""Co-chairs: who is in charge of which paper, and the copies that they exchange."""

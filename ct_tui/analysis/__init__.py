"""Evidence, similarity, matching and health: pure, and built when first needed."""

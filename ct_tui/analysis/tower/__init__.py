"""What is worked out from Control Tower's work orders and its other projects."""

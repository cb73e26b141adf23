"""What those files say, worked out from their text alone."""

"""Merge two versions of one of our files, lesson by lesson. Three texts go in, and one comes out."""

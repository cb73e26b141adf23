"""What a key does when it takes a dialog or a write. `Shell.start` runs each as a worker."""

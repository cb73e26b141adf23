"""Read and write files that another program may be saving: the writer, journal, whole copies, losses and recovery."""

"""Control Tower's files. `grammar` is pure; the modules beside it find and read the files."""

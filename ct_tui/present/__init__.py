"""What both faces show, as lines of named styles. No colours here: each face maps the names to its own."""

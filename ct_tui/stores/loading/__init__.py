"""What each coding agent loads at its start, by its makers' documents."""

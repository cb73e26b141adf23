"""The person's own set-up, apart from any project: settings, editor and what comes with the package."""

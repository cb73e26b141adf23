# Project settings. Each key overrides the global config.yaml.
project-name: ferryline
gp-prefix: SAIL

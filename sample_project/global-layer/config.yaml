# Defaults for every project. A _tower-config.yaml overrides them key by key.
control-tower:
  auto-session: off

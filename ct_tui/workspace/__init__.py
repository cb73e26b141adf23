"""The one facade that both faces use."""

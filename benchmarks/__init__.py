"""Speed as ratios against baselines measured in the same run. See docs/performance.md."""

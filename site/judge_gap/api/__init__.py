"""What stands behind `judge_gap.gap` and its siblings. The browser gets none of it."""

"""What the author of an exercise imports: the checker, and parts for cases and judges."""

"""Everything that was handed in, and the one rule for whose it is, which attempt counts and how late it was."""

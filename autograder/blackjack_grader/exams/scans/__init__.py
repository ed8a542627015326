"""From scanned pages to the letters that were marked on them."""

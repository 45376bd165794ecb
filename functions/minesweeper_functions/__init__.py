"""Lambda handlers, one a file."""

import gc

# A cold start makes many objects that all stay, so collecting among them is wasted time.
gc.set_threshold(100_000)

"""Words, numbers, units and periods in Chinese and English."""

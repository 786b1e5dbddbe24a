"""One model taken apart: its scores, its training and its errors."""

"""Lessons and assignments."""

"""Logistic regression that shows its work."""

from logit_core.data.reading.options import ReadOptions
from logit_core.data.reading.reader import read_table
from logit_core.errors import InputError
from logit_core.models.estimator import LogitClassifier
from logit_core.studies.validation import cv_path

__all__ = ["InputError", "LogitClassifier", "ReadOptions", "cv_path", "read_table"]

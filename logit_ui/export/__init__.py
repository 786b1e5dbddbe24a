"""The current model as code, tables and a report."""

"""The two papers' tables and figures, measured on a wiki."""

"""Evaluations, and the papers' tables and figures."""

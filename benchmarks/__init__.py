"""Timings beside peers, as ratios within one run. `make bench` runs them all."""

"""Models learned from a wiki's text and links."""

import os

# OpenMP's threads spin while they wait. With Neo4j busy on the same cores, that makes fitting many times slower.
os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")

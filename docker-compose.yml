name: wikihop

services:
  neo4j:
    image: neo4j:5.26.30-community
    ports:
      - "127.0.0.1:${WIKIHOP_HTTP_PORT:-7474}:7474" # Browser
      - "127.0.0.1:${WIKIHOP_BOLT_PORT:-7687}:7687" # Bolt
    environment:
      NEO4J_AUTH: "neo4j/${WIKIHOP_PASSWORD:-wikihop-local}"
      NEO4J_server_bolt_advertised__address: "127.0.0.1:${WIKIHOP_BOLT_PORT:-7687}"
      NEO4J_server_memory_heap_max__size: "${WIKIHOP_HEAP:-1536m}"
      NEO4J_server_memory_pagecache_size: "${WIKIHOP_PAGE_CACHE:-2g}"
      NEO4J_db_tx__log_rotation_retention__policy: keep_none
      NEO4J_dbms_usage__report_enabled: "false"
      NEO4J_client_allow__telemetry: "false"
    volumes:
      - data:/data
    healthcheck:
      # The image has wget and no curl.
      test: ["CMD", "wget", "--quiet", "--spider", "http://127.0.0.1:7474"]
      interval: 5s
      timeout: 5s
      retries: 12
      start_period: 60s
    stop_grace_period: 2m

volumes:
  data:

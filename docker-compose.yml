# `docker compose up` serves the lessons at http://127.0.0.1:8000. See docs/operators.md.
services:
  planlab:
    build:
      context: .
      args:
        BASE: ${PLANLAB_BASE_IMAGE:-debian:bookworm-slim}
    ports:
      - "${PLANLAB_HOST:-127.0.0.1}:${PLANLAB_PORT:-8000}:${PLANLAB_PORT:-8000}"
    environment:
      # Each is passed on if the shell or .env sets it.
      - PLANLAB_PORT
      - PLANLAB_PUBLIC_HOST
      - PLANLAB_IDLE_TTL
      - PLANLAB_MAX_TTL
      - PLANLAB_KEEP_ATTEMPTS
      - PLANLAB_MAX_SANDBOXES
      - PLANLAB_MAX_STARTS
      - PLANLAB_MAX_CHECKS
      - PLANLAB_MAX_GRADERS
      - PLANLAB_KEEP_JOBS
      - PLANLAB_UPLOAD_MEMORY
      - PLANLAB_POOL
      - PLANLAB_PREFETCH
      - PLANLAB_PRACTICE
      - PLANLAB_DOCKER_LESSONS
      - PLANLAB_DEBIAN_MIRROR
      - PLANLAB_ACCELERATE
      - PLANLAB_PROVIDER_IDLE
      - PLANLAB_CPUS
      - PLANLAB_PROCESSES
      - PLANLAB_DISK
      - PLANLAB_PROBE_MEMORY
    volumes:
      - /var/run/docker.sock:/var/run/docker.sock
      - data:/var/lib/planlab
      - cache:/var/cache/planlab
    security_opt:
      - no-new-privileges:true
    restart: unless-stopped
    stop_grace_period: 30s
    logging:
      driver: json-file
      options:
        max-size: 10m
        max-file: "3"

volumes:
  data:
  cache:

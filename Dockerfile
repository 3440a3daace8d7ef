# The server. Its sandboxes are containers beside it, on the engine whose socket it is given.
# BASE is any image of Debian 12, Ubuntu 24.04 or later, with or without Python.
ARG BASE=debian:bookworm-slim
FROM ${BASE}

RUN python3 -c 'import ensurepip, sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null \
    && test -s /etc/ssl/certs/ca-certificates.crt \
    || { apt-get update \
        && DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends \
            ca-certificates python3 python3-venv \
        && rm -rf /var/lib/apt/lists/*; }

COPY . /opt/planlab
RUN HOME=/tmp/build UV_LINK_MODE=copy /opt/planlab/scripts/install \
    && rm -rf /tmp/build /opt/planlab/web/frontend/node_modules

ENV PATH=/opt/planlab/.venv/bin:$PATH \
    PLANLAB_BACKEND=docker \
    PLANLAB_CACHE=/var/cache/planlab \
    PLANLAB_DATA=/var/lib/planlab \
    PLANLAB_HOST=0.0.0.0
EXPOSE 8000
ENTRYPOINT ["planlab"]
CMD ["serve"]

# Everything that the course needs without a GPU. docs/install.md says how to use it.
FROM debian:bookworm
RUN apt-get update \
    && apt-get install -y --no-install-recommends \
        ca-certificates check g++ gcc gdb git libthrust-dev make pkg-config unzip zip \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --create-home --shell /bin/bash student

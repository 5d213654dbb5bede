#!/bin/bash
# Gradescope runs this once, as root, to build the image that every submission is graded in.
set -eu
export DEBIAN_FRONTEND=noninteractive
apt-get update
apt-get install -y --no-install-recommends make gcc g++ binutils check libthrust-dev util-linux \
    unzip
make -C /autograder/source/cuda-course -j2 NVCC= grader

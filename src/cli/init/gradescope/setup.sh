#!/usr/bin/env bash
# Gradescope runs this once, when it builds the image.
set -eu
cd "$(dirname "$0")"
chmod +x mazejudge
./mazejudge --version

# For Rust, JavaScript, Go or CMake, add rustc:rustc, node:nodejs, go:golang-go or cmake:cmake.
missing=()
for tool in javac:default-jdk-headless python3:python3 gcc:gcc g++:g++ make:make; do
    command -v "${tool%%:*}" >/dev/null || missing+=("${tool#*:}")
done
if [ ${#missing[@]} -gt 0 ]; then
    apt-get update
    DEBIAN_FRONTEND=noninteractive apt-get install -y "${missing[@]}"
fi
(cd course && ../mazejudge doctor)

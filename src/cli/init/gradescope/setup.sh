#!/usr/bin/env bash
# Gradescope runs this once, when it builds the image.
set -eu
cd "$(dirname "$0")"
chmod +x mazejudge
./mazejudge --version

# For Rust, JavaScript, Go or CMake, add rustc:rustc, node:nodejs, go:golang-go or cmake:cmake.
missing=()
for tool in python3:python3 gcc:gcc g++:g++ make:make; do
    command -v "${tool%%:*}" >/dev/null || missing+=("${tool#*:}")
done
# The image's default JDK is 11, which refuses records and much else that students write.
java=$(javac -version 2>&1 | sed -n 's/^javac \([0-9]*\).*/\1/p')
if [ ${#missing[@]} -gt 0 ] || [ "${java:-0}" -lt 17 ]; then
    apt-get update
    if [ "${java:-0}" -lt 17 ]; then
        newest=$(apt-cache pkgnames openjdk- | grep -x 'openjdk-[0-9]*-jdk-headless' |
            sort -V | tail -n 1)
        missing+=("${newest:-default-jdk-headless}")
    fi
    DEBIAN_FRONTEND=noninteractive apt-get install -y "${missing[@]}"
fi
(cd course && ../mazejudge doctor)

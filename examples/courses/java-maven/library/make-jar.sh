#!/bin/sh
# Makes lib/options.jar, which stands for a library that a course would download.
set -e
cd "$(dirname "$0")"
classes=$(mktemp -d)
javac -d "$classes" Options.java
mkdir -p ../lib
jar cf ../lib/options.jar -C "$classes" .
rm -r "$classes"

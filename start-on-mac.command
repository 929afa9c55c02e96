#!/bin/sh
# Double-click this to start a game night. It works on Linux too.
echo "Starting Rainbow. The first time takes a few minutes. Closing this window stops it."
exec sh "$(cd "$(dirname "$0")" && pwd)/scripts/rainbow" serve --lan --open "$@"

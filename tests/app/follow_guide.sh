#!/usr/bin/env bash
# follow_guide.sh PROGRAM PAGE: runs the page's `sh` blocks in the present folder. They find a
# `carom` that records tiny, fast, lossless clips and searches few seeds, and is otherwise the program.
set -euo pipefail

mkdir -p bin
cat >bin/carom <<'END'
#!/bin/sh
case "$*" in
record*.mp4*) set -- "$@" --size 36x64 --speed 10 --fps 4 --codec libx264rgb ;;
record*) set -- "$@" --size 36x64 --speed 10 --fps 4 ;;
search*) set -- "$@" --seeds 1-3 ;;
esac
exec "$REAL_CAROM" "$@"
END
chmod +x bin/carom
awk '/^```/ { inside = $0 == "```sh"; next } inside' "$2" >commands.sh
REAL_CAROM=$1 PATH=$PWD/bin:$PATH PARALLEL_HOME=$PWD bash -euo pipefail commands.sh

#!/usr/bin/env bash
# The tests that are labelled `threads`, under TSan.
# shellcheck source=tests/checks/common.sh
source "$(dirname "$0")/common.sh"

cmake -S "$root" -B "$work" --preset threads --log-level=WARNING
mapfile -t targets < <(run_tests -L threads --show-only | sed -n 's/^ *Test *#[0-9]*: //p')
cmake --build "$work" --parallel "$cores" --target "${targets[@]}"
TSAN_OPTIONS=halt_on_error=1 run_tests -L threads

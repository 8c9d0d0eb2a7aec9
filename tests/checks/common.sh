# shellcheck shell=bash
# The start of every check, whose first argument is the release build's folder.
set -euo pipefail

# shellcheck disable=SC2034 # the checks use it
root=$(readlink -f "$(dirname "$0")/../..")
build=$(readlink -f "${1:?give the build folder}")
work=$build/checks/$(basename "$0" .sh)
mkdir -p "$work"
cores=$(nproc)

fail() {
    printf '%s\n' "$*" >&2
    exit 1
}

# make_tree SOURCE FOLDER [CMAKE_OPTION...]
make_tree() {
    cmake -S "$1" -B "$2" --log-level=WARNING "${@:3}"
    cmake --build "$2" --parallel "$cores"
}

# run_tests [CTEST_OPTION...]
run_tests() {
    ctest --test-dir "$work" --parallel "$cores" --output-on-failure --no-tests=error "$@"
}

#!/usr/bin/env bash
# One result on any build: GCC and Clang, optimised or not, and AArch64 with NEON under QEMU.
# shellcheck source=tests/checks/common.sh
source "$(dirname "$0")/common.sh"

# hashes NAME COMPILER FLAGS [RUNNER CMAKE_OPTION...]
hashes() {
    make_tree "$root/tests/compatibility/other_builds" "$work/$1" -DCMAKE_C_COMPILER="$2" \
        -DCMAKE_C_FLAGS="$3" -DCAROM_WERROR=ON "${@:5}" >&2
    ${4:+"$4"} "$work/$1/hashes" >"$work/$1.txt"
    diff "$work/expected.txt" "$work/$1.txt" || fail "$1 differs from the release build"
}

"$build/tests/compatibility/compatibility_hashes" | tee "$work/expected.txt"
hashes gcc-O0 gcc -O0
hashes clang-O0 clang -O0
hashes clang-O3 clang "-O3 -march=native"
hashes aarch64 aarch64-linux-gnu-gcc "-O3 -static" qemu-aarch64 \
    -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64

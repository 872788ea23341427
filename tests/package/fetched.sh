#!/usr/bin/env bash
# Builds the manual's C++ strategy in a project that fetches this commit, as install.md shows.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
project=$(mktemp -d)
trap 'rm -rf "$project"' EXIT

# Prints a page of the manual from one line to the end of that block of code.
code_from() {
    local fence='^```'
    sed -n "/^$1/,/$fence/{/$fence/q;p}" "$root/docs/$2"
}

code_from '#include <agents' own-strategy.md >"$project/main.cpp"
{
    echo 'cmake_minimum_required(VERSION 3.22)'
    echo 'project(Mine LANGUAGES CXX)'
    code_from 'include(FetchContent)' install.md |
        sed "s|<the repository's URL>|\"$root\"|; s|<a tag or commit>|$(git -C "$root" rev-parse HEAD)|"
} >"$project/CMakeLists.txt"

cmake -S "$project" -B "$project/build" -G Ninja --log-level=WARNING
cmake --build "$project/build" --target mine --parallel "$(getconf _NPROCESSORS_ONLN)" >/dev/null
"$project/build/mine" run --ticks 220 --strategy nearest | grep k_coverage
"$project/build/mine" run --ticks 5 --strategy external --controller 'python3 -S -m antenna.blacklist' | grep following

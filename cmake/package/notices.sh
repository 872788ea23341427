#!/usr/bin/env bash
# Gathers Debian's notices of all that a wheel holds beside Antenna's own code: notices.sh PROGRAM FOLDER
set -euo pipefail

compiled_in=(libboost-dev nlohmann-json3-dev libcli11-dev librandom123-dev libsqlitecpp-dev libhwy-dev libfmt-dev
    pybind11-dev proj-data)
mkdir -p "$2"
for package in "${compiled_in[@]}" $(ldd "$1" | awk '$3 ~ /^\// { print $3 }' | xargs realpath |
    sed 's|^/usr||; s|^|*|' | xargs dpkg-query -S | cut -d: -f1); do
    cp "/usr/share/doc/$package/copyright" "$2/$package"
    printf '\nIts source is the Debian source package %s\n' \
        "$(dpkg-query -W -f '${source:Package} ${source:Version}\n' "$package" | head -1)" >>"$2/$package"
done
# The notices refer to these.
cp -rL /usr/share/common-licenses "$2"

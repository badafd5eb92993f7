#!/bin/sh
# usage: exports.sh LIBRARY HEADER
set -eu

declared=$(grep -v '^ *//' "$2" | grep -o 'ttywire_[a-z0-9_]*(' | tr -d '(' | sort)
exported=$(nm -D --defined-only "$1" | awk '{ print $3 }' | sort)
if [ -z "$declared" ] || [ "$declared" != "$exported" ]; then
  echo "declared or exported, but not both:"
  printf '%s\n' "$declared" "$exported" | sort | uniq -u
  exit 1
fi

objdump -p "$1" | grep -q 'SONAME  *libttywire\.so\.0$' || {
  echo "the soname is not libttywire.so.0"
  exit 1
}

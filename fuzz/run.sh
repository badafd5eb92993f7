#!/usr/bin/env bash
# run.sh PROGRAM CORPUS [LIBFUZZER_FLAGS]
# Fuzzes one target from its seeds. New inputs go to the folder CORPUS, or nowhere if that is "-".
set -euo pipefail

program=$1 corpus=$2 name=${1##*/}
seeds=$(CDPATH='' cd -- "$(dirname -- "${BASH_SOURCE[0]}")/../corpus/fuzz" && pwd)/$name
scratch=$(mktemp -d)
trap 'rm -rf -- "$scratch"' EXIT
[[ $corpus != - ]] || corpus=$scratch/corpus
mkdir -p -- "$corpus"

flags=(-max_len=4096 -timeout=60 -malloc_limit_mb=512 -print_final_stats=1 -exact_artifact_path="$scratch/find")
[[ ! -f $seeds.dict ]] || flags+=(-dict="$seeds.dict")
export UBSAN_OPTIONS=${UBSAN_OPTIONS-print_stacktrace=1}
status=0
TMPDIR=$scratch "$program" "${flags[@]}" "${@:3}" "$corpus" "$seeds" || status=$?
# An input that is only slow is saved too, and fails nothing.
[[ $status != 0 && -f $scratch/find ]] || exit "$status"

reproducer=$program-find-$(cksum <"$scratch/find" | cut -d ' ' -f 1)
cp -- "$scratch/find" "$reproducer"
{
  printf '\nThe %s target found a fault.\n' "$name"
  printf '  rerun   %q %q\n' "$program" "$reproducer"
  printf '  shrink  %q -minimize_crash=1 -max_total_time=30 -exact_artifact_path=%q %q\n' \
    "$program" "$reproducer.small" "$reproducer"
  printf '  keep    cp %q %q\n' "$reproducer" "$seeds/"
} >&2
exit 1

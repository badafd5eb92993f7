#!/usr/bin/env bash
# usage: templates.sh TTYWIRE [CHECK_FLAGS...]
# For each verified host, `init` must write an adapter that passes `check --strict`. If ACTIONLINT names that program,
# it checks each adapter's workflow, and the manual's.
set -euo pipefail

here=$(CDPATH='' cd -- "$(dirname -- "${BASH_SOURCE[0]}")" && pwd)
ttywire=$(realpath -- "$1")
scratch=$(mktemp -d)
trap 'rm -rf -- "$scratch"' EXIT
cd -- "$scratch"

fail() {
  printf 'FAILED: %s\n' "$*" >&2
  exit 1
}

cat >own.json <<'JSON'
{"schema": 1, "cases": [
  {"id": "own/final-space", "about": "A path ends in a space.", "steps": [{"do": "ask", "write": "a ", "text": "b"}]},
  {"id": "own/half-pair", "about": "Half of a surrogate pair is previewed.", "steps": [{"do": "ask", "tool": "t", "input": {"q": "\ude00"}}]},
  {"id": "own/without-ttywire", "about": "A turn on a machine that has no ttywire.", "without": "ttywire", "steps": [
    {"do": "start"}, {"do": "prompt", "shows": "working"}, {"do": "finish-tool"}, {"do": "stop", "shows": "done"}]}]}
JSON

hosts=$("$ttywire" hosts --format json | jq -er '.hosts[] | select(.verified) | .name')
status=0
for host in $hosts; do
  folder="Ada's \"$host\" \$plugin"
  "$ttywire" init "$folder" --host "$host" >/dev/null 2>warning || fail "$host: $(<warning)"
  if [[ -s warning ]]; then # This host cannot run a hook from such a path.
    mv -- "$folder" "Ada's $host plugin"
    folder="Ada's $host plugin"
  fi
  # Without --host, so that the adapter must be recognised as its host's.
  "$ttywire" check "$folder" --strict --timeout 60 --scenarios own.json --format json --output report.json "${@:2}" || status=1
  # The newest version of a host's file is the one that is checked.
  version=$("$ttywire" hosts "$host" --format json | jq -r '"\(.name)@\(.version)"')
  if ! jq -e --arg host "$version" '.host == $host and any(.cases[]; .id == "own/without-ttywire" and .verdict == "pass")' \
    report.json >/dev/null; then
    echo "FAIL $host: own/without-ttywire did not pass under $version"
    status=1
  fi
  if grep -rE '@[A-Z]+@' "$folder"; then status=1; fi
  [[ ! ${ACTIONLINT-} ]] || "$ACTIONLINT" "$folder/.github/workflows/ttywire.yml" || status=1
done
if [[ ${ACTIONLINT-} ]]; then
  awk '/^```/ { inside = /yaml/; next } inside' "$here/../../docs/ci.md" | "$ACTIONLINT" - || status=1
fi
exit "$status"

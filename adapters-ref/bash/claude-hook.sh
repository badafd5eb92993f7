#!/usr/bin/env bash
# Handles every Claude Code hook: its input on stdin, the event by the route that works. Always exits 0.

exec 2>/dev/null
export LC_ALL=C # The shell only moves bytes; jq does the counting.

# shellcheck source-path=SCRIPTDIR source=warp-notify.sh
source "$(dirname -- "${BASH_SOURCE[0]}")/warp-notify.sh"

# Read it all before any exit, or the host meets a broken pipe.
input=$(_warp_repair_json)

run_hook() { printf '%s' "$input" | _warp_jq claude --arg gate "$gate" --rawfile input /dev/stdin "$@"; }

# Most of a transcript is bookkeeping and tool results, which grep drops far faster than jq.
conversation() {
  [[ -f $1 ]] && grep -aE '"type": ?"(user|assistant)"' -- "$1" | grep -avF '"type":"tool_result"' | _warp_repair_json
}

# track_dialogs CHANGE SESSION AGENT. The main agent and its subagents work at once and share one status, so a file is
# kept for each that has a dialog open. Fails if the hook's event must not be sent.
track_dialogs() {
  local root=${TMPDIR:-/tmp}/warp-notify-$UID
  local folder=$root/$2 had_dialog=false
  [[ $1 == open ]] && mkdir -m 700 -- "$root"
  if [[ -d $root && -O $root && ! -L $root ]]; then
    case $1 in
      open) mkdir -p -- "$folder" && : >"$folder/$3" ;;
      reset) [[ -d $folder ]] && rm -rf -- "$folder" ;;
      close | abandon)
        [[ -f $folder/$3 ]] && rm -- "$folder/$3" && had_dialog=true
        [[ -d $folder ]] && ! rmdir -- "$folder" && [[ -d $folder ]] && return 1
        ;;
    esac
  fi
  [[ $1 != abandon || $had_dialog == true ]]
}

if warp_gate_is_open; then
  gate=open
elif [[ ${TERM_PROGRAM:-} == WarpTerminal ]]; then
  gate=shut # An older Warp still shows plain notifications.
else
  exit 0
fi

if ! command -v jq >/dev/null; then
  session_start='"hook_event_name"[[:space:]]*:[[:space:]]*"SessionStart"'
  if [[ $gate == open && $input =~ $session_start ]]; then
    echo '{"systemMessage":"Terminal notifications are off: install jq 1.6 or later to turn them on."}'
  fi
  exit 0
fi

_warp_find_route
answer=$(run_hook --argjson transcript null)
if [[ $answer == read:* ]]; then
  answer=$(run_hook --rawfile transcript <(conversation "${answer#read:}"))
fi

read -r change session agent < <(printf '%s' "$answer")
track_dialogs "$change" "$session" "$agent" || exit 0
answer=${answer#*$'\n'}

if [[ $answer == send:* && $route == host ]]; then
  printf '%s\n' "${answer#send:}"
elif [[ $answer == send:* ]]; then
  printf '%s' "${answer#send:}" | _warp_write
fi
exit 0

#!/usr/bin/env bash
# Sends warp://cli-agent events. Source it for the warp_* functions, or run it: warp-notify.sh EVENT ARGUMENT...
# Needs bash 3.2 and jq 1.6. The functions print nothing, return 0 and change no shell option.

case ${BASH_SOURCE[0]} in
  /*) _warp_root=${BASH_SOURCE[0]%/*} ;;
  */*) _warp_root=$PWD/${BASH_SOURCE[0]%/*} ;;
  *) _warp_root=$PWD ;;
esac

# Succeeds if the terminal shows cli-agent events.
warp_gate_is_open() (
  LC_ALL=C # Versions compare byte by byte.
  local protocol=${WARP_CLI_AGENT_PROTOCOL_VERSION:-} client=${WARP_CLIENT_VERSION:-} below_one='^(-[0-9]+|[+]?0+)$'
  [[ -n $protocol && -n $client && ! $protocol =~ $below_one ]] || return 1
  # Builds up to these advertise the protocol and show nothing.
  case $client in
    *dev*) ;;
    *stable*) [[ $client > v0.2026.03.25.08.24.stable_05 ]] ;;
    *preview*) [[ $client > v0.2026.03.25.08.24.preview_05 ]] ;;
  esac
)

# Sets `route` to tty, tmux, or host where there is no terminal. Only opening tells: `test -w` passes without one.
_warp_find_route() {
  if ! { true >/dev/tty; } 2>/dev/null; then
    route='host'
  elif [[ -n ${TMUX:-} ]]; then
    route='tmux'
  else
    route='tty'
  fi
}

# _warp_jq PROGRAM [OPTION...]. Callers pass text with --rawfile: arguments are limited in size, and jq 1.6 breaks
# characters at the edges of its buffer under --raw-input.
_warp_jq() {
  jq --null-input --join-output -L "$_warp_root/jq" --arg route "$route" \
    --slurpfile manifest "$_warp_root/.claude-plugin/plugin.json" "${@:2}" --from-file "$_warp_root/jq/$1.jq"
}

# Filters JSON text. jq 1.6 rejects the escape of a lone high surrogate, so it becomes U+FFFD, as a low one does in jq.
# Escaped backslashes are respelled first, and whole pairs hide behind `\U` meanwhile.
_warp_repair_json() {
  LC_ALL=C sed -E '/\\u[dD][89abAB]/ {
    s/\\\\/\\u005c/g
    s/\\u([dD][89abAB]..\\u[dD][c-fC-F])/\\U\1/g
    s/\\u[dD][89abAB]../\\ufffd/g
    s/\\U/\\u/g
  }'
}

# dd gathers its input into one write, which other writers cannot split. The shell's own buffer may be smaller.
_warp_write() { dd obs=4096 >/dev/tty; }

_warp_send() {
  (
    local route json=
    warp_gate_is_open || exit
    _warp_find_route
    [[ $route != host ]] || exit
    [[ $1 != permission_request ]] || json=$(printf '%s' "${6:-}" | _warp_repair_json)
    printf '%s\0' "$json" "$@" |
      _warp_jq library --arg agent "${WARP_NOTIFY_AGENT:-claude}" --rawfile arguments /dev/stdin | _warp_write
  ) 2>/dev/null || true
}

# Each takes SESSION_ID CWD, and then:
warp_session_start() { _warp_send session_start "$@"; }           # [PLUGIN_VERSION]
warp_prompt_submit() { _warp_send prompt_submit "$@"; }           # QUERY
warp_tool_complete() { _warp_send tool_complete "$@"; }           # TOOL
warp_permission_request() { _warp_send permission_request "$@"; } # TOOL [PREVIEW [INPUT_JSON]]
warp_permission_replied() { _warp_send permission_replied "$@"; }
warp_question_asked() { _warp_send question_asked "$@"; }         # TOOL [SUMMARY]
warp_idle_prompt() { _warp_send idle_prompt "$@"; }               # [SUMMARY]
warp_stop() { _warp_send stop "$@"; }                             # QUERY RESPONSE [TRANSCRIPT_PATH]
warp_stop_failure() { _warp_send stop_failure "$@"; }             # QUERY RESPONSE ERROR_TYPE [TRANSCRIPT_PATH]

if [[ ${BASH_SOURCE[0]} == "$0" ]]; then
  case ${1:-} in
    session_start | prompt_submit | tool_complete | permission_request | permission_replied | question_asked | \
      idle_prompt | stop | stop_failure)
      _warp_send "$@"
      ;;
    *)
      echo "usage: ${0##*/} EVENT SESSION_ID CWD [ARGUMENT...]; $_warp_root/README.md lists the events" >&2
      exit 64 # Agents take status 2 from a hook as an order to block.
      ;;
  esac
fi

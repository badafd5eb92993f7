# Turns an event into the bytes of one sequence.
include "json";
include "events";

# What Claude Code accepts in `terminalSequence`. Larger writes also risk blocking on a busy terminal.
def max_bytes: 4096;

def is_c1_or_del: 127 <= . and . <= 159;

# Some parsers keep only 16 fields of an OSC, and some end it at a C1 control.
def escape_for_osc:
  def hex_digit: if . < 10 then 48 + . else 87 + . end;
  [ explode[]
  | if . == 59 or is_c1_or_del then ("\\u00" | explode[]), (. / 16 | floor | hex_digit), (. % 16 | hex_digit)
    else . end ]
  | implode;

def osc777($title; $tmux):
  "\u001b]777;notify;\($title);\(.)\u0007" | if $tmux then "\u001bPtmux;\u001b\(.)\u001b\\" else . end;

def body:
  [to_entries[] | "\"\(.key)\":" + if .key == "tool_input" then .value else .value | tojson end]
  | "{" + join(",") + "}";

def clip_strings($limit):
  if type == "string" then clip($limit) elif type == "object" or type == "array" then .[] |= clip_strings($limit)
  else . end;

# Receivers refuse JSON that nests 128 deep.
def is_sendable: is_small and all(paths; length <= 125);

def string_limits: 2048, 1024, 512, 256, 128, 64, 32;

# The keys of a tool's input that a terminal shows to its user.
def headline: {command: (.command | joined_words), file_path, filePath} | with_entries(select(.value | strings));

def clip_input($limit; $headline):
  with_entries( (if .key | in($headline) then [$limit, 256] | max else $limit end) as $own
              | .value |= clip_strings($own) );

# The event, then ever smaller versions of it. The last one always fits.
def shrinking:
  if has("tool_input") then
    (.tool_input | fromjson) as $input
    | ($input | headline) as $headline
    | def with_headline($limit): .tool_input = ($headline | clip_strings($limit) | tojson);
      ( select($input | is_sendable)
      | ., .tool_input = ($input | clip_input(string_limits; $headline) | tojson) ),
      with_headline(string_limits),
      (string_limits as $limit | clip_strings($limit) | with_headline($limit))
  else
    ., clip_strings(string_limits)
  end;

def sequence($tmux):
  first( shrinking | body | select(length <= max_bytes)
       | escape_for_osc | osc777("warp://cli-agent"; $tmux) | select(utf8bytelength <= max_bytes) );

# A notification for a person to read. The input is its text.
def plain_sequence($title; $tmux):
  clip(500) | explode | map(if . < 32 or is_c1_or_del then 32 else . end) | implode | osc777($title; $tmux);

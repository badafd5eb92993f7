# The events of warp://cli-agent. Each is an object with its keys in wire order, and `tool_input` as JSON text.
# jq counts code points under every locale.

def text: if type == "string" then . else "" end;
def or_else(fallback): text | if . == "" then fallback else . end;
def clip($limit): if length > $limit then .[:$limit - 3] + "..." else . end;

def project: if . == "" then "" else split("/") | map(select(. != "")) | last // "/" end;

# What the builders below take as their input.
def session($agent; $id; $cwd): {$agent, session_id: ($id | text), cwd: ($cwd | text)};

def event($name): {v: 1, agent, event: $name, session_id, cwd, project: (.cwd | project)};

# A command given as a list of words, as one string. Words past these could never be shown.
def joined_words: if type == "array" then .[:4096] | if all(type == "string") then join(" ") else . end else . end;

# Each run of line ends becomes a space, and none is left at the end.
def one_line:
  [match("[^\r\n]+"; "g").string] as $lines
  | if .[:1] == "\r" or .[:1] == "\n" then [""] + $lines else $lines end
  | join(" ");

def enough_to_overflow_a_preview: match("\\A(?:[\r\n]++|[^\r\n]){0,122}").string;

def preview($json):
  first((.command | joined_words), .file_path, .filePath | strings) // (if . == {} then "" else $json[:80] end);

def session_start($version): event("session_start") + {plugin_version: $version};
def prompt_submit($query): event("prompt_submit") + {query: ($query | text | clip(200))};
def tool_complete($tool): event("tool_complete") + {tool_name: ($tool | text)};
def permission_replied: event("permission_replied");
def idle_prompt($summary): event("idle_prompt") + {summary: ($summary | or_else("Input needed"))};

def question_asked($tool; $summary):
  event("question_asked") + ($summary | text | if . == "" then {} else {summary: .} end)
  + {tool_name: ($tool | text)};

# `$json` is the compact text of `$input`. An empty `$preview` is taken from the input.
def permission_request($tool; $input; $json; $preview):
  ($tool | or_else("unknown")) as $name
  | ( $input
    | if . == null then [{}, "{}"] elif type == "object" then [., $json] else [{value: .}, "{\"value\":\($json)}"] end
    ) as [$object, $object_json]
  | ($preview | or_else($object | preview($object_json)) | enough_to_overflow_a_preview | one_line | clip(120)) as $shown
  | event("permission_request")
    + { summary: ("Wants to run " + ($name | one_line) + if $shown == "" then "" else ": " + $shown end),
        tool_name: $name,
        tool_input: $object_json };

def last_exchange($query; $response): {query: ($query | text | clip(200)), response: ($response | text | clip(200))};

def stop($query; $response; $transcript):
  event("stop") + last_exchange($query; $response) + {transcript_path: ($transcript | text)};

def stop_failure($query; $response; $error; $transcript):
  event("stop_failure") + last_exchange($query; $response)
  + {error_type: ($error | text), transcript_path: ($transcript | text)};

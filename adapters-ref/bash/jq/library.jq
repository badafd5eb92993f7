# One call of warp-notify.sh. `$arguments` holds these, each ended by NUL: the tool's input made safe to parse,
# the event's name, and the function's arguments.
include "json";
include "events";
include "wire";

($arguments | split("\u0000")) as [$json, $name, $id, $cwd, $a, $b, $c, $d]
| session($agent; $id; $cwd)
| if $name == "session_start" then session_start($a | or_else($manifest[0].version))
  elif $name == "prompt_submit" then prompt_submit($a)
  elif $name == "tool_complete" then tool_complete($a)
  elif $name == "permission_request" then
    ($json | or_else("{}") | if [parse] == [] then $c | tojson else . end) as $source
    | ($source | parse) as $input
    | permission_request($a; $input; $input | compact($source; .); $b)
  elif $name == "permission_replied" then permission_replied
  elif $name == "question_asked" then question_asked($a; $b)
  elif $name == "idle_prompt" then idle_prompt($a)
  elif $name == "stop" then stop($a; $b; $c)
  else stop_failure($a; $b; $c; $d)
  end
| sequence($route == "tmux")

# One Claude Code hook, whose input is the text `$input`. Prints `send:` and what to deliver by `$route`; or
# `read:` and a path, to be run again with that file's text in `$transcript`; or nothing.
include "json";
include "events";
include "wire";
include "transcript";

def ends_turn: .hook_event_name | IN("Stop", "StopFailure");

# A background shell, such as a dev server, may run for ever, so it does not hold the turn open.
def is_premature_stop:
  .hook_event_name == "Stop"
  and (.stop_hook_active == true or any(.background_tasks[]? | objects; .status == "running" and .type != "shell"));

def to_event:
  . as $hook
  | .hook_event_name as $name
  | session("claude"; .session_id; .cwd)
  # Compaction starts a "session" in the middle of a turn.
  | if $name == "SessionStart" and $hook.source != "compact" then session_start($manifest[0].version)
    elif $name == "UserPromptSubmit" then prompt_submit($hook.prompt)
    elif $name == "PermissionRequest" and $hook.tool_name == "AskUserQuestion" then
      question_asked($hook.tool_name; [$hook.tool_input.questions?[0]?.question?][0])
    elif $name == "PermissionRequest" then
      permission_request($hook.tool_name; $hook.tool_input; $hook | compact($input; .tool_input); "")
    elif $name == "PostToolUse" or $name == "PostToolUseFailure" then tool_complete($hook.tool_name)
    elif $name == "Notification" and $hook.notification_type == "idle_prompt" then idle_prompt($hook.message)
    elif $hook | ends_turn then
      ($transcript | text | current_turn) as $turn
      | ($hook.last_assistant_message | or_else($turn.response)) as $response
      | if $name == "Stop" then stop($turn.query; $response; $hook.transcript_path)
        else stop_failure($turn.query; $response; $hook.error; $hook.transcript_path) end
    else empty
    end;

def plain_text:
  if .event == "idle_prompt" then .summary
  elif .event == "stop" then .response | or_else("Task complete")
  else empty
  end;

def to_sequence:
  ($route == "tmux") as $tmux
  | if $gate == "open" then sequence($tmux) else plain_text | plain_sequence("Claude Code"; $tmux) end;

$input | parse | objects | select(is_premature_stop | not)
| if ends_turn and $transcript == null then "read:" + (.transcript_path | text)
  else to_event | to_sequence | "send:" + if $route == "host" then {terminalSequence: .} | tojson else . end
  end

# Reads the current turn out of a Claude Code transcript.
include "json";

def message_text:
  .message.content | if type == "string" then . else [.[]? | objects | select(.type == "text").text] | join(" ") end;

# Claude Code also files tool results and its own notes as the user's.
def is_prompt:
  .type == "user"
  and (.isMeta or .isCompactSummary or .repeatsCompactSummary | not)
  and (.origin.kind // "human") == "human"
  and (any(.message.content[]? | objects; .type == "tool_result") | not)
  and (message_text | test("\\A(\\[Request interrupted by user|<(local-)?command-[a-z]+>|<task-notification>)") | not);

# The main conversation's records, newest first, each parsed only when it is asked for. Broken lines are skipped.
def records: split("\n") | reverse[] | parse | objects | select((.message | type) == "object" and (.isSidechain | not));

# From the transcript's text to {query, response}. A reply that is not on disk yet is empty, never an earlier turn's.
def current_turn:
  [label $done | records | if is_prompt then ., break $done else select(.type == "assistant") end]
  | map({type, id: .message.id, text: message_text} | select(.text != "")) as $turn
  | ($turn | map(select(.type == "assistant"))) as $blocks
  # Each block of a reply has a line of its own.
  | ($blocks[:1] + ($blocks[1:] | map(select(.id and .id == $blocks[0].id))) | reverse) as $reply
  | {query: (first($turn[] | select(.type == "user").text) // ""), response: ($reply | map(.text) | join(" "))};

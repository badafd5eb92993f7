# Reading JSON text, and writing it again with its numbers as they were spelled.

# The value of JSON text, or no output if it is not JSON.
def parse: [fromjson?][];

# Whether a value has few enough nodes to stand a chance in a sequence. Takes bounded time.
def is_small: [limit(2049; ..) | 0] | length <= 2048;

def json_tokens: [match("\"(?:[^\"\\\\]++|\\\\.)*+\"|[-0-9][-+.eE0-9]*|[^-\"0-9]+"; "g").string];
def is_number_token: .[:1] | inside("-0123456789");

# The compact text of `part` of the JSON text `$source`, whose value is the input. Numbers keep their spelling: each
# passes through jq as its index among the tokens. Matching is quadratic, so a long source is left to jq.
def compact($source; part):
  if ($source | length) <= 16384 and any(part | ..; type == "number") then
    ($source | json_tokens) as $tokens
    | [$tokens | keys[] as $i | .[$i] | if is_number_token then "\($i)" else . end]
    | add | parse | part | tojson | json_tokens
    | map(if is_number_token then $tokens[tonumber] else . end) | add
  else
    part | tojson
  end;

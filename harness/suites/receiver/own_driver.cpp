#include "suites/receiver/own_driver.hpp"

#include <fmt/format.h>

#include "base/hex.hpp"
#include "core/state/items.hpp"
#include "core/state/status_json.hpp"
#include "report/json_report.hpp"
#include "streams/player.hpp"
#include "suites/receiver/driver_process.hpp"
#include "suites/receiver/suite.hpp"
#include "system/files/errors.hpp"
#include "system/files/json_output.hpp"

namespace ttywire::conform {

json::Value answer_request(std::string_view line) {
  using json::Value;
  const json::Parsed request = json::parse(line, max_line_values);
  if (!request.value) throw InputError("invalid JSON: " + request.error);
  if (request.pruned) throw InputError(fmt::format("nested too deep, or over {} values", max_line_values));
  const Value& chunks = (*request.value)["chunks"];
  if (!chunks.is(json::Type::array)) throw InputError("a request is an object with an array \"chunks\"");

  Value events = Value::array();
  ItemReader items(true, [&](const Value& item) {
    if (events.items().size() == max_line_values / 10)
      throw InputError(fmt::format("over {} events", events.items().size()));
    events.items().push_back(item);
  });
  replay::Observer no_observer;
  replay::Player player({}, no_observer);
  for (std::size_t number = 1; const Value& chunk : chunks.items()) {
    const auto bytes = chunk.is(json::Type::string) ? hex::decode(chunk.string()) : std::nullopt;
    if (!bytes) throw InputError(fmt::format("chunk {} is not a string of hex, at two digits a byte", number));
    items.feed(*bytes);
    player.on_output(*bytes);
    ++number;
  }
  items.finish();
  player.finish();

  const Terminal& terminal = player.terminal();
  Value blocks = Value::array();
  replay::each_block_shown(terminal, [&](const Block& block) { blocks.items().push_back(replay::to_json(block)); });
  Value answer = Value::object({{"schema", 1}});
  answer.set("parts", json_array(part_names(), [](std::string_view part) { return part; }));
  answer.set("events", std::move(events)).set("blocks", std::move(blocks));
  answer.set("agent", terminal.agent() ? replay::to_json(*terminal.agent()) : Value());
  answer.set("status_records", to_json(terminal.program_status()));
  return answer;
}

}  // namespace ttywire::conform

#include <fmt/format.h>

#include <chrono>
#include <memory>
#include <utility>
#include <vector>

#include "base/utf8.hpp"
#include "server/methods/app.hpp"
#include "server/methods/describe.hpp"
#include "server/methods/families.hpp"
#include "server/methods/surface_waiter.hpp"
#include "server/model/output_search.hpp"
#include "server/model/picture_watch.hpp"
#include "server/services/recent_exits.hpp"

namespace ttywire::server {
namespace {

using std::chrono::milliseconds;

class ConditionWaiter : SurfaceWaiter {
 public:
  ConditionWaiter(const Call& call, const Reply& reply) : SurfaceWaiter(call.surface(), reply) {
    LiveTerminal& terminal = surface.terminal();
    if (call.params.has("since")) {
      await_output(Pattern(call.params["pattern"].string()), call.params.text("since") == "input");
    } else if (call.params.has("pattern")) {
      await_pattern(Pattern(call.params["pattern"].string()), static_cast<std::size_t>(call.params.integer("lines")));
    } else if (call.params.has("quiet_ms")) {
      await_stillness(call.app.loop, milliseconds(call.params.integer("quiet_ms")));
    } else if (call.params.has("agent_state")) {
      await_agent_state(call.params.text("agent_state"));
    } else if (call.params.has("program_state")) {
      await_program_state(call.params.text("program_state"));
    }
    if (is_answered()) return;

    if (!next_search_) has_waited_ = true;
    keep(surface.closing.connect([this, &terminal] {
      outlive_surface();
      if (const std::optional<os::ExitStatus>& status = terminal.exit_status(); status && condition_ == "exit") {
        resolve({{"exit_code", status->code}, {"text", terminal.text()}});
      } else {
        give_up([this] { resolve({{"outcome", "closed"}}); });
      }
    }));
    const milliseconds budget(call.params.integer("timeout_ms"));
    keep(call.app.loop.after(budget, [this, budget, ref = surface.ref] {
      const Failure late = timed_out(fmt::format("The {} condition on {} was not met", condition_, ref), budget);
      give_up([this, late] { fail(late); });
    }));
  }

 private:
  void resolve(std::vector<json::Member> fields) {
    fields.insert(fields.begin(), {{"condition", condition_}, {"waited", has_waited_}});
    succeed(std::move(fields));
  }

  void resolve_on(std::string_view match) {
    resolve({{"match", utf8::repair(match)}});  // `\C` can match a part of a character.
  }

  [[nodiscard]] Handle search(bool follows_output, const Loop::Callback& if_none = nullptr) {
    Search next = next_search_();
    next.holds_output = follows_output;
    return surface.terminal().searcher().find(std::move(next), [this, if_none](const Searcher::Result& result) {
      if (is_answered()) return;
      if (result.match) resolve_on(*result.match);
      has_waited_ = true;
      if (!result.match && if_none) if_none();
    });
  }

  /// A pattern gets a last search first, since one may be pending or under way.
  void give_up(const Loop::Callback& answer) {
    if (std::exchange(is_giving_up_, true)) return;
    if (next_search_) {
      keep(search(false, answer));
    } else {
      answer();
    }
  }

  void await_pattern(const Pattern& pattern, std::size_t lines) {
    condition_ = "pattern";
    PatternWaits& patterns = surface.terminal().patterns();
    next_search_ = [&patterns, pattern, lines] { return patterns.full_search(pattern, lines); };
    keep(search(false));
    if (!is_answered()) keep(patterns.add(pattern, lines, [this](std::string_view match) { resolve_on(match); }));
  }

  void await_output(Pattern pattern, bool is_since_input) {
    condition_ = "pattern";
    LiveTerminal& terminal = surface.terminal();
    const auto output = std::make_shared<OutputSearch>(std::move(pattern));
    next_search_ = [output] { return output->next_search(); };
    if (is_since_input) {
      output->add(terminal.output_since_input());
      keep(search(false));
    } else {
      has_waited_ = true;
    }
    keep(terminal.printed.connect([output](std::string_view bytes) { output->add(bytes); }));
    keep(terminal.changed.connect([this](Change change) {
      if (change == Change::output) search_of_output_ = search(true);
    }));
  }

  void await_stillness(Loop& loop, milliseconds time) {
    condition_ = "quiet_ms";
    keep(when_still(loop, surface.terminal(), time, [this] { resolve({}); }));
  }

  void await_agent_state(const std::string& wanted) {
    condition_ = "agent_state";
    check_now_and_on(surface.arbiter.agent_changed, [this, wanted] {
      const std::optional<AgentReading>& reading = surface.arbiter.agent();
      if (!is_met(wanted, name(reading ? reading->state : AgentState::idle))) return;
      resolve({{"state", state_of(reading)}, {"source", source_of(reading)}});
    });
  }

  void await_program_state(const std::string& wanted) {
    condition_ = "program_state";
    check_now_and_on(surface.arbiter.program_changed, [this, wanted] {
      const std::optional<ProgramStatus>& root = surface.arbiter.program();
      if (!is_met(wanted, root ? name(root->state) : "cleared")) return;
      resolve({{"program_state", root ? Json(name(root->state)) : Json()}});
    });
  }

  void check_now_and_on(Signal<>& change, const Loop::Callback& check) {
    check();
    keep(change.connect(check));
  }

  [[nodiscard]] bool is_met(std::string_view wanted, std::string_view actual) const noexcept {
    return wanted == "any_change" ? has_waited_ : wanted == actual;
  }

  std::string_view condition_ = "exit";
  bool has_waited_ = false;
  bool is_giving_up_ = false;
  std::function<Search()> next_search_;  ///< Empty unless the condition is a pattern.
  Handle search_of_output_;
};

/// Null unless the call asks for an exit that has already closed its surface.
Json result_of_past_exit(const Call& call) {
  if (!call.params.flag("exit")) return {};
  const RecentExits::Exit* exit = call.app.recent_exits.find(call.params["surface_id"].string());
  if (exit == nullptr) return {};
  Json result = Json::object();
  for (const auto& [kind, names] : {std::pair(api::Kind::window, &exit->window),
                                    {api::Kind::workspace, &exit->workspace},
                                    {api::Kind::surface, &exit->surface}}) {
    const std::string key = fmt::format("{}_id", name(kind));
    if (call.params.has(key) && !names->has(call.params[key].string())) return {};
    result.set(key, names->id);
    result.set(fmt::format("{}_ref", name(kind)), names->ref);
  }
  result.set("condition", "exit");
  result.set("waited", false);
  result.set("exit_code", exit->code);
  result.set("text", exit->text);
  return result;
}

Handle surface_wait(const Call& call, const Reply& reply) {
  if (call.params.has("since") && !call.params.has("pattern")) throw bad_param("since", "since needs a pattern");
  if (call.params.integer("quiet_ms") >= call.params.integer("timeout_ms")) {
    throw bad_param("quiet_ms", fmt::format("quiet_ms must be less than the timeout, which is {} ms",
                                            call.params.integer("timeout_ms")));
  }
  const Json past_exit = result_of_past_exit(call);
  if (past_exit.is(json::Type::null)) return std::make_shared<ConditionWaiter>(call, reply);
  reply.succeed(past_exit);
  return {};
}

}  // namespace

void add_wait_methods(Dispatcher& dispatcher) { dispatcher.add("surface.wait", surface_wait); }

}  // namespace ttywire::server

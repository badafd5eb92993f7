#include "ttywire/tracker.hpp"

#include "base/utf8.hpp"
#include "tracker/prompt_cycle.hpp"

namespace ttywire {
namespace {

std::string clipped(std::string_view text) { return std::string(utf8::head_bytes(text, Tracker::text_bytes_kept)); }

void clip(agent::State& state) {
  for (std::optional<std::string>* field :
       {&state.agent, &state.session_id, &state.cwd, &state.project, &state.plugin_version, &state.query,
        &state.response, &state.message, &state.error_type, &state.summary, &state.tool_name, &state.tool_preview}) {
    if (*field && (*field)->size() > Tracker::text_bytes_kept) field->emplace(clipped(**field));
  }
}

}  // namespace

std::size_t Tracker::Grid::width(std::string_view line) const { return utf8::length(line); }

/// The state. It listens to the prompt cycle, since prompts and commands end what programs have reported.
class Tracker::Core final : public TerminalListener {
  TerminalListener no_listener_;

 public:
  Core(Grid& screen, TerminalListener* given, bool recovery)
      : grid(screen), listener(given != nullptr ? *given : no_listener_), cycle(screen, *this, recovery) {}

  void on_prompt(const Block& block) override {
    records.drop_active();
    listener.on_prompt(block);
  }
  void on_command_started(const Block& block) override {
    if (block.kind == BlockKind::command && block.command) agent::detect_command(agent, *block.command);
    listener.on_command_started(block);
  }
  void on_block_completed(const Block& block) override {
    if (block.kind == BlockKind::command) agent.reset();
    listener.on_block_completed(block);
  }
  void on_after_block_completed(const Block& block) override { listener.on_after_block_completed(block); }
  void on_recovery(const lifecycle::RecoveryRecord& record, ByteRange where) override {
    listener.on_recovery(record, where);
  }
  void on_diagnostic(const Diagnostic& diagnostic, ByteRange where) override {
    listener.on_diagnostic(diagnostic, where);
  }

  Grid& grid;
  TerminalListener& listener;
  PromptCycle cycle;
  std::optional<agent::State> agent;
  program_status::Records records;
  std::optional<Progress> progress;
  std::deque<Notification> notifications;
};

Tracker::Tracker(Grid& grid, TerminalListener* listener, bool recovery)
    : core_(std::make_unique<Core>(grid, listener, recovery)) {}
Tracker::Tracker(Tracker&&) noexcept = default;
Tracker& Tracker::operator=(Tracker&&) noexcept = default;
Tracker::~Tracker() = default;

lifecycle::StartOutcome Tracker::start_command(std::string_view command, lifecycle::StartKind kind) {
  return core_->cycle.start_command(command, kind);
}

void Tracker::terminate() {
  core_->records.drop_active();
  core_->cycle.terminate();
}

void Tracker::reset() {
  core_->records.clear();
  core_->progress.reset();
  core_->listener.on_reset();
}

void Tracker::restore(std::span<const Block> blocks) { core_->cycle.restore(blocks); }
void Tracker::set_time(lifecycle::Time now) noexcept { core_->cycle.set_time(now); }

lifecycle::Phase Tracker::phase() const noexcept { return core_->cycle.phase(); }
const std::deque<Block>& Tracker::finished_blocks() const noexcept { return core_->cycle.finished(); }
std::optional<Block> Tracker::active_block() const { return core_->cycle.active(); }
const std::optional<agent::State>& Tracker::agent() const noexcept { return core_->agent; }
const program_status::Records& Tracker::program_status() const noexcept { return core_->records; }
const std::optional<Progress>& Tracker::progress() const noexcept { return core_->progress; }
const std::deque<Notification>& Tracker::notifications() const noexcept { return core_->notifications; }

void Tracker::on_bytes(std::string_view bytes, ByteRange where) { core_->grid.write(bytes, where); }

void Tracker::on_agent_event(const cli_agent::Event& event, std::string_view body, ByteRange where) {
  agent::reduce(core_->agent, event);
  clip(*core_->agent);
  core_->listener.on_agent_event(event, body, where);
}

void Tracker::on_notification(const Notification& notification, ByteRange where) {
  if (agent::reduce(core_->agent, notification) == agent::Routing::shown) {
    if (core_->notifications.size() == notifications_kept) core_->notifications.pop_front();
    core_->notifications.push_back({clipped(notification.title), clipped(notification.body)});
  } else if (core_->agent) {
    clip(*core_->agent);
  }
  core_->listener.on_notification(notification, where);
}

void Tracker::on_program_status(const program_status::Report& report, ByteRange where) {
  core_->records.apply(report);
  core_->listener.on_program_status(report, where);
}

void Tracker::on_status_query(vt::Terminator terminator, ByteRange where) {
  core_->listener.on_status_query(terminator, where);
}

void Tracker::on_progress(const Progress& progress, ByteRange where) {
  core_->progress = progress.state == Progress::State::removed ? std::nullopt : std::optional(progress);
  core_->listener.on_progress(progress, where);
}

void Tracker::on_directory(const Directory& directory, ByteRange where) {
  core_->cycle.set_directory(directory.path);
  core_->listener.on_directory(directory, where);
}

void Tracker::on_shell_hook(const shell::Hook& hook, ByteRange where) {
  core_->cycle.on_hook(hook, where);
  core_->listener.on_shell_hook(hook, where);
}

void Tracker::on_mark(const shell::Mark& mark, ByteRange where) {
  if (mark.kind == shell::MarkKind::prompt_start) core_->records.drop_active();
  core_->cycle.on_mark(mark, where);
  core_->listener.on_mark(mark, where);
}

void Tracker::on_in_band_output(const shell::InBandOutput& output, ByteRange where) {
  core_->listener.on_in_band_output(output, where);
}

void Tracker::on_diagnostic(const Diagnostic& diagnostic, ByteRange where) {
  core_->listener.on_diagnostic(diagnostic, where);
}

}  // namespace ttywire

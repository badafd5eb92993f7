#pragma once

#include <variant>
#include <vector>

#include "c/boundary.hpp"
#include "c/fields.hpp"
#include "ttywire/block.hpp"
#include "ttywire/protocol/tap.hpp"
#include "ttywire/tracker.h"

/// The listeners that call a C program's callbacks.
namespace ttywire::c {

/// `Base` is a kind of `Listener`.
template <class Base>
class MessageCallbacks : public Base {
 public:
  explicit MessageCallbacks(const ttywire_decoder_options& options) noexcept : c_(options) {}

  void pass_bytes(std::string_view bytes, ByteRange where) const {
    if (c_.on_bytes != nullptr) c_.on_bytes(c_.user, to_c(bytes), to_c(where));
  }

 private:
  void on_agent_event(const cli_agent::Event& event, std::string_view body, ByteRange where) override {
    const auto view = view_as<ttywire_agent_event>(event);
    if (c_.on_agent_event != nullptr) c_.on_agent_event(c_.user, &view, to_c(body), to_c(where));
  }
  void on_notification(const Notification& notification, ByteRange where) override {
    call(c_.on_notification, view_as<ttywire_notification>(notification), where);
  }
  void on_program_status(const program_status::Report& report, ByteRange where) override {
    call(c_.on_program_status, view_as<ttywire_program_status>(report), where);
  }
  void on_status_query(vt::Terminator terminator, ByteRange where) override {
    if (c_.on_status_query != nullptr) c_.on_status_query(c_.user, to_c(terminator), to_c(where));
  }
  void on_progress(const Progress& progress, ByteRange where) override {
    call(c_.on_progress, view_as<ttywire_progress>(progress), where);
  }
  void on_directory(const Directory& directory, ByteRange where) override {
    call(c_.on_directory, view_as<ttywire_directory>(directory), where);
  }
  void on_mark(const shell::Mark& mark, ByteRange where) override {
    call(c_.on_mark, view_as<ttywire_mark>(mark), where);
  }
  void on_in_band_output(const shell::InBandOutput& output, ByteRange where) override {
    call(c_.on_in_band_output, view_as<ttywire_in_band_output>(output), where);
  }
  void on_diagnostic(const Diagnostic& diagnostic, ByteRange where) override {
    call(c_.on_diagnostic, view_of(diagnostic), where);
  }

  void on_shell_hook(const shell::Hook& hook, ByteRange where) override {
    auto view = std::visit([](const auto& value) { return view_as<ttywire_shell_hook>(value); }, hook.value);
    view.kind = static_cast<std::uint32_t>(hook.value.index());
    ToC{}(view.has_session_id, view.session_id, hook.session_id);
    std::vector<ttywire_field> fields;
    if (const auto* notice = std::get_if<shell::Notice>(&hook.value)) {
      for (const auto& [key, value] : notice->fields) fields.push_back({to_c(key), to_c(value)});
    }
    view.fields = fields.data();
    view.field_count = fields.size();
    call(c_.on_shell_hook, view, where);
  }

  void call(auto* callback, const auto& view, ByteRange where) const {
    if (callback != nullptr) callback(c_.user, &view, to_c(where));
  }

  ttywire_decoder_options c_;
};

class TapCallbacks final : public MessageCallbacks<TapListener> {
 public:
  using MessageCallbacks::MessageCallbacks;

 private:
  void on_bytes(std::string_view bytes, ByteRange where) override { pass_bytes(bytes, where); }
};

class TerminalCallbacks final : public MessageCallbacks<TerminalListener> {
 public:
  TerminalCallbacks(const ttywire_decoder_options& messages, const ttywire_block_callbacks& blocks) noexcept
      : MessageCallbacks(messages), blocks_(blocks) {}

 private:
  void on_prompt(const Block& block) override { pass(blocks_.on_prompt, block); }
  void on_command_started(const Block& block) override { pass(blocks_.on_command_started, block); }
  void on_block_completed(const Block& block) override { pass(blocks_.on_block_completed, block); }
  void on_after_block_completed(const Block& block) override { pass(blocks_.on_after_block_completed, block); }
  void on_recovery(const lifecycle::RecoveryRecord& record, ByteRange where) override {
    const ttywire_recovery view{.size = sizeof view,
                                .input = to_c(record.input.kind),
                                .from = to_c(record.transition.from),
                                .to = to_c(record.transition.to),
                                .action = to_c(record.transition.action),
                                .reason = to_c(record.transition.reason),
                                .suppressed_repeats = record.suppressed_repeats};
    if (blocks_.on_recovery != nullptr) blocks_.on_recovery(blocks_.user, &view, to_c(where));
  }
  void on_reset() override {
    if (blocks_.on_reset != nullptr) blocks_.on_reset(blocks_.user);
  }

  void pass(void (*callback)(void*, const ttywire_block*), const Block& block) const {
    const auto view = view_as<ttywire_block>(block);
    if (callback != nullptr) callback(blocks_.user, &view);
  }

  ttywire_block_callbacks blocks_;
};

}  // namespace ttywire::c

#include "server/methods/call.hpp"

#include <fmt/format.h>

#include <cstdint>
#include <filesystem>
#include <system_error>

namespace ttywire::server {
namespace {

template <class T>
T* named_target(const Call& call) {
  const std::string key = fmt::format("{}_id", name(T::own_kind));
  return call.params.declares(key) ? call.named<T>(key) : nullptr;
}

void expect_inside(const Object& inner, const Object& actual_holder, const Object* named_holder) {
  if (named_holder != nullptr && named_holder != &actual_holder) {
    throw not_found(fmt::format("{} is not in {}", inner.ref, named_holder->ref));
  }
}

bool is_shortage(std::error_code code) {
  return code == std::errc::too_many_files_open || code == std::errc::too_many_files_open_in_system ||
         code == std::errc::resource_unavailable_try_again || code == std::errc::not_enough_memory ||
         code == std::errc::no_space_on_device;
}

}  // namespace

void Reply::succeed(const Json& result) const {
  if (const auto sink = sink_.lock()) (*sink)(&result, nullptr);
}

void Reply::fail(const Failure& failure) const {
  if (const auto sink = sink_.lock()) (*sink)(nullptr, &failure);
}

void Reply::guard(const std::function<void()>& work) const {
  try {
    work();
  } catch (const Failure& failure) {
    fail(failure);
  } catch (const std::system_error& error) {
    fail({is_shortage(error.code()) ? "unavailable" : "internal_error", error.what()});
  } catch (const std::exception& error) {
    fail({"internal_error", error.what()});
  }
}

Object* Call::named(api::Kind kind, std::string_view key) const {
  if (!params.has(key)) return nullptr;
  Object* object = session.registry().find(kind, params[key].string());
  if (object == nullptr) {
    throw not_found(fmt::format("No {} has the id {}", name(kind), params[key].string()),
                    Json::object({{std::string(key), params[key]}}));
  }
  return object;
}

Window& Call::window() const { return *workspace().window; }

Workspace& Call::workspace() const {
  auto* const named_window = named_target<Window>(*this);
  auto* found = named_target<Workspace>(*this);
  const Pane* const named_pane = named_target<Pane>(*this);
  if (named_pane != nullptr) {
    expect_inside(*named_pane, *named_pane->workspace, found);
    found = named_pane->workspace;
  }
  if (const Surface* named_surface = named_target<Surface>(*this)) {
    expect_inside(*named_surface, *named_surface->pane, named_pane);
    expect_inside(*named_surface, named_surface->workspace(), found);
    found = &named_surface->workspace();
  }
  if (found != nullptr) return *found;
  const Window* holder = named_window != nullptr ? named_window : session.current_window();
  if (holder == nullptr) throw not_found("No window is open; workspace.create opens one");
  return *holder->selected;
}

Pane& Call::pane() const {
  const Workspace& holder = workspace();
  if (const Surface* named_surface = named_target<Surface>(*this)) return *named_surface->pane;
  auto* const named_pane = named_target<Pane>(*this);
  return named_pane != nullptr ? *named_pane : *holder.focused;
}

Surface& Call::surface() const {
  const Pane& holder = pane();
  auto* const named_surface = named_target<Surface>(*this);
  return named_surface != nullptr ? *named_surface : *holder.selected;
}

std::string Call::directory(std::string_view key) const {
  if (!params.has(key)) return {};
  std::error_code error;
  const std::filesystem::path path = std::filesystem::canonical(params.text(key), error);
  if (error || !std::filesystem::is_directory(path, error)) {
    throw bad_param(key, params.text(key) + " is not an existing directory");
  }
  return path;
}

std::string Call::requested_text() const {
  const LiveTerminal& terminal = surface().terminal();
  if (params.has("lines")) return terminal.text(static_cast<std::size_t>(params.integer("lines")));
  return params.flag("scrollback") ? terminal.text(SIZE_MAX) : terminal.text();
}

}  // namespace ttywire::server

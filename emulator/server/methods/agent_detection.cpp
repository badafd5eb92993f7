#include <fmt/format.h>

#include <utility>

#include "server/methods/app.hpp"
#include "server/methods/describe.hpp"
#include "server/methods/families.hpp"
#include "server/services/detection.hpp"
#include "system/files/json_output.hpp"

namespace ttywire::server {
namespace {

Json sources_of(const std::vector<Pattern>& patterns) {
  Json sources = Json::array();
  for (const Pattern& pattern : patterns) sources.items().emplace_back(pattern.source());
  return sources;
}

Json describe_state_rule(const StateRule& rule) {
  Json described = Json::object({{"bucket", rule.bucket},
                                 {"priority", rule.priority},
                                 {"anchor_last_n_lines", rule.last_lines},
                                 {"patterns", sources_of(rule.patterns)},
                                 {"confidence", rule.confidence},
                                 {"source_notes", text_or_null(rule.source_notes)}});
  if (!rule.kind.empty()) described.set("kind", rule.kind);
  return described;
}

Json describe_manifest(const ManifestSet::Entry& entry) {
  const Manifest& manifest = entry.manifest;
  Json states = Json::array();
  for (const StateRule& rule : manifest.states) states.items().push_back(describe_state_rule(rule));
  return Json::object({{"agent", manifest.agent},
                       {"display_name", manifest.display_name},
                       {"source", entry.file.empty() ? "bundled" : "override"},
                       {"process_names", Json::array({manifest.process_names.begin(), manifest.process_names.end()})},
                       {"screen_patterns", sources_of(manifest.screen_patterns)},
                       {"shadows_bundled", entry.is_bundled_id && !entry.file.empty()},
                       {"states", std::move(states)}});
}

Json agent_detection_list(const Call& call) {
  const ManifestSet& set = call.app.detection.reload();
  Json manifests = Json::array();
  for (const auto& [agent, entry] : set.entries()) manifests.items().push_back(describe_manifest(entry));
  Json rejected = Json::array();
  for (const auto& [file, reason] : set.rejected()) {
    rejected.items().push_back(
        Json::object({{"agent", file.stem().string()}, {"path", file.string()}, {"reason", reason}}));
  }
  return Json::object({{"manifests", std::move(manifests)}, {"rejected", std::move(rejected)}});
}

Json agent_detection_classify(const Call& call) {
  const std::string screen = call.requested_text();
  const ManifestSet& set = call.app.detection.reload();
  const std::string requested = call.params.text("agent");
  const Manifest* manifest = requested.empty() ? set.recognize(screen) : set.find(requested);
  if (manifest == nullptr && !requested.empty()) {
    throw not_found(fmt::format("No manifest has the id {}; agent.detection.list shows any rejected files", requested),
                    Json::object({{"agent", requested}}));
  }
  Json result = ids_of({&call.workspace(), &call.surface()}).set("requested_agent", text_or_null(requested));
  for (const char* key :
       {"recognized_via", "agent", "display_name", "bucket", "kind", "confidence", "matched_pattern"}) {
    result.set(key, nullptr);
  }
  if (manifest == nullptr) return result;
  result.set("recognized_via", requested.empty() ? "screen_pattern" : "explicit");
  result.set("agent", manifest->agent).set("display_name", manifest->display_name);
  if (const std::optional<Classification> found = manifest->classify(screen)) {
    result.set("bucket", found->rule.bucket).set("confidence", found->rule.confidence);
    result.set("matched_pattern", found->pattern.source()).set("kind", text_or_null(found->rule.kind));
  }
  return result;
}

}  // namespace

void add_agent_detection_methods(Dispatcher& dispatcher) {
  dispatcher.add("agent.detection.list", agent_detection_list);
  dispatcher.add("agent.detection.classify", agent_detection_classify);
}

}  // namespace ttywire::server

#include "ttywire/agent/records.hpp"

#include "c/boundary.hpp"
#include "c/fields.hpp"
#include "ttywire/ttywire.h"

using namespace ttywire;

const char* ttywire_program_state_name(uint32_t state) { return c::name_of<program_status::State>(state); }

struct ttywire_records {
  program_status::Records store;
  c::Health health;
};

ttywire_result ttywire_records_new(ttywire_records** records) {
  return c::create(records, [](c::Arguments&) { return new ttywire_records; });
}

void ttywire_records_free(ttywire_records* records) { delete records; }

ttywire_result ttywire_records_apply(ttywire_records* records, const ttywire_program_status* report) {
  return c::use(records, [&](c::Arguments& arguments) {
    const auto given = c::read_as<program_status::Report>(report, arguments);
    if (!arguments.failed()) records->store.apply(given);
  });
}

ttywire_result ttywire_records_drop_active(ttywire_records* records) {
  return c::use(records, [&](c::Arguments&) { records->store.drop_active(); });
}

ttywire_result ttywire_records_count(const ttywire_records* records, size_t* count) {
  return c::use(records, [&](c::Arguments& arguments) {
    if (arguments.ready(count)) *count = records->store.all().size();
  });
}

ttywire_result ttywire_records_get(const ttywire_records* records, size_t index, ttywire_program_status* report) {
  return c::use(records, [&](c::Arguments& arguments) {
    if (arguments.size_of(report) == 0 || !arguments.require(index < records->store.all().size())) return;
    c::fill(report, c::view_as<ttywire_program_status>(records->store.all()[index]));
  });
}

ttywire_result ttywire_records_app_of(const ttywire_records* records, ttywire_string id, ttywire_string* app) {
  return c::use(records, [&](c::Arguments& arguments) {
    const std::string_view name = arguments.view(id);
    if (arguments.ready(app)) *app = c::to_c(records->store.app_of(name));
  });
}

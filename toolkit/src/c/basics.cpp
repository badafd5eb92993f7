#include <cstring>

#include "ttywire/ttywire.h"

const char* ttywire_version() { return TTYWIRE_VERSION; }

const char* ttywire_result_name(ttywire_result result) {
  switch (result) {
    case TTYWIRE_OK: return "ok";
    case TTYWIRE_BAD_ARGUMENT: return "bad_argument";
    case TTYWIRE_UNSUPPORTED: return "unsupported";
    case TTYWIRE_TOO_SMALL: return "too_small";
    case TTYWIRE_NOT_ENCODABLE: return "not_encodable";
    case TTYWIRE_BUSY: return "busy";
    case TTYWIRE_NO_MEMORY: return "no_memory";
    case TTYWIRE_FAILED: return "failed";
    default: return nullptr;
  }
}

ttywire_string ttywire_string_of(const char* text) { return {text, text != nullptr ? std::strlen(text) : 0}; }

#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "os/process.hpp"
#include "pty/pty.hpp"

namespace ttywire::cli {

using ChunkHandler = std::function<void(std::string_view)>;

/// Hands over a file's bytes as they can be read; `-` is stdin. Throws InputError.
void stream_file(const std::string& path, const ChunkHandler& handle);

/// Runs `command` on a pty, types our stdin into it, and hands over its output until it has exited.
os::ExitStatus stream_command(const os::Command& command, Pty::Size size, const ChunkHandler& handle);

}  // namespace ttywire::cli

#include <cstdio>
#include <ttywire/protocol/cli_agent.hpp>

int main() { return std::puts(ttywire::cli_agent::project_of("/home/me/demo").c_str()) < 0 ? 1 : 0; }

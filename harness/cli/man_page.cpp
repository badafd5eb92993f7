#include <fmt/format.h>

#include "cli/grammar.hpp"
#include "system/files/text.hpp"

namespace ttywire::cli {
namespace {

/// Text that roff prints as it is, so that a flag or a quoted glob can be copied from the page.
std::string roff(std::string_view text) {
  std::string out = text.starts_with('.') ? R"(\&)" : "";
  for (const char byte : text) {
    switch (byte) {
      case '\\': out += R"(\e)"; break;
      case '-': out += R"(\-)"; break;
      case '\'': out += R"(\(aq)"; break;
      case '`': out += R"(\(ga)"; break;
      default: out += byte;
    }
  }
  return out;
}

std::string roff_bold(std::string_view text) { return fmt::format(R"(\fB{}\fR)", roff(text)); }
std::string roff_italic(std::string_view text) { return fmt::format(R"(\fI{}\fR)", roff(text)); }

std::string roff_value(const Parameter& parameter) {
  return parameter.choices.empty() ? roff_italic(parameter.value) : roff_bold(parameter.value);
}

std::string roff_entry(std::string_view term, std::string_view text) {
  return fmt::format(".TP\n{}\n{}\n", term, roff(text));
}

std::string roff_trailing_command() { return roff_bold("--") + " " + roff_italic("COMMAND") + "..."; }

std::string man_synopsis(const Usage& usage) {
  std::string line = roff_bold("ttywire " + usage.name);
  if (!usage.options.empty()) line += " [" + roff_italic("OPTIONS") + "]";
  for (const Parameter& positional : usage.positionals) {
    line += positional.is_required ? " " + roff_value(positional) : " [" + roff_value(positional) + "]";
  }
  if (!usage.command_help.empty()) line += " [" + roff_trailing_command() + "]";
  return line + "\n.br\n";
}

std::string man_section(const Usage& usage) {
  std::string text = fmt::format(".SS {}\n{}.\n", roff(usage.name), roff(usage.summary));
  for (const Parameter& positional : usage.positionals) text += roff_entry(roff_value(positional), positional.help);
  for (const Parameter& option : usage.options) {
    const std::string value = option.value.empty() ? "" : " " + roff_value(option);
    text += roff_entry(roff_bold(join(option.names, ", ")) + value, option.help);
  }
  if (!usage.command_help.empty()) text += roff_entry(roff_trailing_command(), usage.command_help);
  return text;
}

constexpr std::string_view man_description = R"(\fBttywire \-\-help\fR | \fB\-\-version\fR
.SH DESCRIPTION
Coding agents and shells tell a terminal what they are doing through escape sequences,
and a wrong one is dropped in silence.
.B ttywire
runs a plugin as its agent would, on a real pty, checks every byte, and says what is wrong and how to fix it.
.PP
An \fIadapter\fR is a plugin that sends such sequences, and its \fIhost\fR is the agent that runs it.
A \fIsurface\fR is one of the terminals of \fBserve\fR.
.PP
Results go to stdout, and progress to stderr.
Every command takes \fB\-\-help\fR.
.SH COMMANDS
)";

constexpr std::string_view man_closing = R"(.SH EXIT STATUS
.TP
.B 0
Clean. \fBhook\fR always exits with 0.
.TP
.B 1
An error was found.
.TP
.B 2
Bad usage or unreadable input.
.TP
.B 3
It could not run.
.SH ENVIRONMENT
.TP
.B NO_COLOR
Unless empty, turns colours off.
.TP
.BR PROGRAMA_SOCKET_PATH ", " PROGRAMA_SOCKET
Where \fBctl\fR, \fBmcp\fR and \fBtmux\fR look for the server. \fBserve\fR sets both for what it starts.
.TP
.BR PROGRAMA_SOCKET_MODE ", " PROGRAMA_SOCKET_ENABLE
Override the access mode of \fBserve\fR.
.TP
.B PROGRAMA_SOCKET_PASSWORD
The password of the server and its clients, in password mode.
.TP
.B TTYWIRE_DEBUG
If it is 1, \fBhook\fR says why it sent nothing, and \fBcheck \-\-live\fR prints the agent's screen after each step.
.SH FILES
.TP
.IB PREFIX /share/ttywire/adapters\-ref/
Adapters to install or copy from.
.TP
.IB PREFIX /share/doc/ttywire/
The full manual.
)";

}  // namespace

std::string man_page(const Grammar& usages) {
  std::string page = R"(.TH TTYWIRE 1 "" "ttywire )" TTYWIRE_VERSION R"(" "User Commands")";
  page += fmt::format("\n.nh\n.ad l\n.SH NAME\nttywire \\- {}\n.SH SYNOPSIS\n", roff(program_summary));
  for (const Usage& usage : usages) page += man_synopsis(usage);
  page += man_description;
  for (const Usage& usage : usages) page += man_section(usage);
  page += man_closing;
  return page;
}

}  // namespace ttywire::cli

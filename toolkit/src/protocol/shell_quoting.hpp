#pragma once

#include <string>
#include <string_view>

/// The shell's quotes, as key-value hooks and prompt marks use them. An escape that is not understood stays as text.
namespace ttywire::shell {

/// Valid UTF-8 with no control and no `;`. Bad bytes become U+FFFD.
[[nodiscard]] std::string quote_hook_value(std::string_view text);
/// A value shaped `$'...'` is unquoted, its numeric escapes giving code points. Any other is literal.
[[nodiscard]] std::string unquote_hook_value(std::string_view value);

/// Undoes `printf %q`: backslashes, `'...'`, `"..."` and `$'...'`, whose `\x` and octal escapes give bytes.
[[nodiscard]] std::string unquote_word(std::string_view word);

}  // namespace ttywire::shell

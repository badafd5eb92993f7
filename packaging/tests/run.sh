#!/usr/bin/env bash
# usage: run.sh TEST BUILD_TREE VERSION
# Uses the installed product as its users do, in a scratch folder. CXX and LIBDIR come from the build tree.
set -euo pipefail

here=$(CDPATH='' cd -- "$(dirname -- "${BASH_SOURCE[0]}")" && pwd)
checkout=${here%/packaging/tests}
tree=$2
version=$3
scratch=$(mktemp -d)
trap 'rm -rf -- "$scratch"' EXIT
cd -- "$scratch"
prefix="$scratch/moved prefix"

fail() {
  printf 'FAILED: %s\n' "$*" >&2
  exit 1
}

need() {
  local program
  for program; do
    command -v "$program" >/dev/null && continue
    [[ ,${TTYWIRE_ALLOWED_SKIPS-$program}, == *,"$program",* ]] || fail "no $program, and it is not in TTYWIRE_ALLOWED_SKIPS"
    echo "SKIPPED: no $program"
    exit 77
  done
}

# prints EXPECTED COMMAND...
prints() {
  local output
  output=$("${@:2}")
  [[ $output == "$1" ]] || fail "${*:2} printed [$output], not [$1]"
}

# Naming the component keeps the tree's install_manifest.txt, which lists a real installation, as it is.
install_and_move() {
  DESTDIR=$scratch/stage cmake --install "$tree" --prefix /first --component Unspecified >/dev/null
  mv stage/first "$prefix"
  rmdir stage
}

# build SOURCE TREE [CMAKE_ARGS]
build() {
  cmake -S "$1" -B "$2" -G Ninja "-DCMAKE_PREFIX_PATH=$prefix" --no-warn-unused-cli "${@:3}"
  cmake --build "$2"
}

libraries_of() { objdump -p "$1" | awk '$1 == "NEEDED" { print $2 }'; }

files_below() { (cd -- "$1" && find . -type f "${@:2}" -printf '%p %m\n' | sort); }

# check_adapters PREFIX [ADAPTER...]
# Other tests run every case on the checkout's adapters. These must be exact copies, so one case of each is enough.
check_adapters() {
  local adapter installed=$1/share/ttywire/adapters-ref
  diff -r -x native -x tests -x CMakeLists.txt "$checkout/adapters-ref" "$installed"
  diff <(files_below "$checkout/adapters-ref" ! -path './native/*' ! -path './tests/*' ! -name CMakeLists.txt) \
    <(files_below "$installed")
  for adapter in "${@:2}"; do
    PATH=$1/bin:$PATH "$1/bin/ttywire" check "$installed/$adapter" --case basic/stop
  done
}

test_layout() {
  install_and_move
  check_adapters "$prefix"
  mkdir headers
  cp -R "$checkout"/{toolkit,emulator}/include/ttywire headers
  diff -r headers "$prefix/include"
  diff -r "$checkout/docs" "$prefix/share/doc/ttywire/docs"
  if [[ -f /usr/share/doc/libc6-dev/copyright ]]; then
    ls "$prefix"/share/doc/ttywire/third-party/{libc6-dev,LGPL-2.1,Apache-2.0}.txt
  fi
  if grep -rIlF -e "$checkout/" -e "$tree/" -e /first "$prefix/$LIBDIR"; then fail "these files name a fixed path"; fi
  prints "ttywire $version" "$prefix/bin/ttywire" --version
}

test_examples() {
  install_and_move
  cp -R "$checkout/toolkit/examples" examples
  build examples out
  ctest --test-dir out --output-on-failure --no-tests=error
}

# refused MESSAGE CMAKE_ARGS...
refused() {
  if cmake out "${@:2}" >log 2>&1; then fail "cmake accepted ${*:2}"; fi
  grep -F "$1" log
}

test_find_package() {
  install_and_move
  build "$here/consumer" out "-DWANTED_VERSION=$version" -DWANTED_COMPONENTS=terminal \
    -DCMAKE_DISABLE_FIND_PACKAGE_nlohmann_json=ON
  prints demo out/toolkit
  prints 3 out/terminal
  prints "$version" out/version_shared
  prints "$version" out/version_toolkit
  prints "$version" out/version_terminal

  refused "screen is missing" -DWANTED_COMPONENTS=screen
  build "$here/consumer" out -DWANTED_COMPONENTS=toolkit
  build "$here/consumer" out -DWANTED_VERSION=0.1 # The first release.
  refused "compatible" -DWANTED_VERSION=999
}

test_pkg_config() {
  need cc pkg-config objdump
  prefix=$scratch/moved # The output of pkg-config is split at spaces.
  install_and_move
  export PKG_CONFIG_PATH=$prefix/$LIBDIR/pkgconfig
  local flags static_flags
  read -ra flags < <(pkg-config --cflags --libs ttywire)
  read -ra static_flags < <(pkg-config --static --cflags --libs ttywire)
  prints "$version" pkg-config --modversion ttywire

  cc -std=c99 -pedantic -Werror -DWITH_TERMINAL "$here/consumer/version.c" -o shared "${flags[@]}"
  [[ $(libraries_of shared) == *libttywire.so.0* ]] || fail "the C program did not get the shared library"
  prints "$version" env "LD_LIBRARY_PATH=$prefix/$LIBDIR" ./shared
  cc -static -DWITH_TERMINAL "$here/consumer/version.c" -o static "${static_flags[@]}"
  prints "$version" ./static
  "$CXX" -std=c++20 "$here/consumer/terminal.cpp" -o cxx "${flags[@]}"
  prints 3 env "LD_LIBRARY_PATH=$prefix/$LIBDIR" ./cxx
  "$CXX" -std=c++20 -static "$here/consumer/toolkit.cpp" -o cxx_static "${static_flags[@]}"
  prints demo ./cxx_static
}

# The libraries and programs that a build of this target would make.
linked_for() {
  ninja -C out -t commands "$1" | grep -oE -- ' (qc|-o) [^ ]+' | sed '/[.]o$/d; s|.*[ /]||' | LC_ALL=C sort | xargs
}

test_subproject() {
  cmake -S "$here/parent" -B out -G Ninja --no-warn-unused-cli "-DTTYWIRE_CHECKOUT=$checkout" \
    -DCMAKE_EXPORT_COMPILE_COMMANDS=ON -DCMAKE_DISABLE_FIND_PACKAGE_{Catch2,rapidcheck,fmt,CLI11,PkgConfig}=ON
  refused "ttywire needs the headers of nlohmann/json" -DCMAKE_DISABLE_FIND_PACKAGE_nlohmann_json=ON
  cmake out -DOWN_JSON=ON
  prints "libttywire.a toolkit" linked_for all
  prints "libttywire.a libttywire_terminal.a terminal" linked_for terminal

  # The toolkit's sources all get the same flags, and only one uses nlohmann/json. So this compiles that one and the
  # parent's own, and then runs the parent's link command on the archive that is already built.
  ninja -C out -t targets all | grep -oE '^[^:]*/(json_parse|toolkit)[.]cpp[.]o:' | tr -d : >objects
  prints 2 grep -c . objects
  xargs ninja -C out <objects
  cp "$tree/toolkit/libttywire.a" out/_deps/ttywire-build/toolkit
  ninja -C out -t commands -s toolkit | (cd out && sh)
  prints demo out/toolkit
  if grep -E '"command".* -[WO].*CMakeFiles/toolkit.dir' out/compile_commands.json; then fail "our flags leaked"; fi
  [[ $(ctest --test-dir out -N) == *"Total Tests: 0"* ]] || fail "the parent got tests"
  cmake --install out --prefix installed
  [[ ! -e installed ]] || fail "the parent got install rules"
}

subcommands() { "$prefix/bin/ttywire" --help | sed -n 's/^  \([a-z-]*\) .*/\1/p'; }

options_of() {
  "$prefix/bin/ttywire" "$1" --help | sed -nE 's/^  (-.,)?(--[a-z][a-z0-9-]*).*/\2/p' | sort
}

test_man_page() {
  need man groff
  install_and_move
  prints "" sh -c 'groff -man -Tutf8 -ww -z "$@" 2>&1' - "$prefix/share/man/man1/ttywire.1"
  MANPATH=$prefix/share/man man ttywire >page
  local subcommand
  for subcommand in $(subcommands); do
    prints "$(options_of "$subcommand" | grep -vx -- --help)" \
      sh -c 'sed -nE "$@" page | sort' - "/^   $subcommand\$/,/^(   )?[^ ]/ s/^ {7}(-., )?(--[a-z][a-z0-9-]*).*/\\2/p"
  done
  grep -F "such as 'basic/*'" page
}

fish_offers() {
  # shellcheck disable=SC2016 # These are fish's variables.
  fish --no-config -c 'source $argv[1]; complete -C $argv[2]' -- \
    "$prefix/share/fish/vendor_completions.d/ttywire.fish" "$1" | cut -f 1 | sort
}

test_completions() {
  need zsh fish
  install_and_move
  export HOME=$scratch TERM=dumb
  touch 'some file.bin'
  # What is typed, and what a tab adds to it.
  local cases=(
    che ck
    'help rep' lay
    'check --base' line
    'check --format sar' if
    'check --format=ju' nit
    'check --strict -j 2 --gol' den
    'replay --format bl' ocks
    'replay so' 'me file.bin'
    'check --baseline so' 'me file.bin'
    'generate fi' sh
    'record -- mkfif' o
  )
  local at typed lines=() completed=() subcommand
  for ((at = 0; at < ${#cases[@]}; at += 2)); do
    typed=${cases[at]}
    lines+=("ttywire $typed")
    completed+=("$typed${cases[at + 1]}")
    prints "${typed##* }${cases[at + 1]}" fish_offers "ttywire $typed"
  done
  lines+=("ttywire emit --query so") # Text is not a file name.
  completed+=("emit --query so")
  prints "" fish_offers "${lines[-1]}"
  prints "$(printf '%s\n' "${completed[@]}")" \
    zsh -f "$here/press_tab.zsh" bash "$prefix/share/bash-completion/completions/ttywire" "${lines[@]}"
  prints "$(printf '%s\n' "${completed[@]}")" \
    zsh -f "$here/press_tab.zsh" zsh "$prefix/share/zsh/site-functions/_ttywire" "${lines[@]}"

  prints "$(subcommands | sort)" fish_offers "ttywire "
  for subcommand in $(subcommands); do
    prints "$(options_of "$subcommand")" fish_offers "ttywire $subcommand --"
  done
}

package() { cpack --config "$tree/CPackConfig.cmake" -G "$1" -B "$scratch"; }

test_deb() {
  need dpkg-deb dpkg-shlibdeps file node jq
  package DEB
  local deb=("ttywire_${version}_"*.deb)
  [[ $(dpkg-deb --field "${deb[0]}" Depends) == *"libc6 (>= "*"libstdc++6 (>= "* ]] || fail "Depends is incomplete"
  dpkg-deb --extract "${deb[0]}" root
  ls root/usr/share/{zsh/vendor-completions/_ttywire,man/man1/ttywire.1.gz,doc/ttywire/copyright}
  check_adapters "$scratch/root/usr" claude opencode bash
}

test_tarball() {
  need objdump
  package TGZ
  mkdir "$prefix"
  tar -xzf "ttywire-$version-"*.tar.gz -C "$prefix" --strip-components=1
  check_adapters "$prefix" gemini
  grep -q '^TTYWIRE_STATIC_DEPENDENCIES:BOOL=ON' "$tree/CMakeCache.txt" || return 0
  if grep -q '^TTYWIRE_HAS_STATIC_PIE:INTERNAL=1' "$tree/CMakeCache.txt"; then
    [[ ! $(libraries_of "$prefix/bin/ttywire") ]] || fail "it needs a shared library"
  elif grep -q '^TTYWIRE_HAS_STATIC_RUNTIME:INTERNAL=1' "$tree/CMakeCache.txt"; then
    if libraries_of "$prefix/bin/ttywire" | grep -Ev '^(libc|libm|ld-.*)[.]so'; then fail "it needs more than libc"; fi
  fi
}

test_static_program() {
  need objdump strip
  local script=$checkout/packaging/static_program.sh made
  made="out dir/ttywire-$version-linux-$(uname -m)"
  mkdir 'out dir'
  if "$script" "$BASH" 'out dir' 2>log; then fail "bash was taken for a static program"; fi
  grep -E 'it needs .*libc[.]so' log
  prints "" ls 'out dir'

  if ! grep -q '^TTYWIRE_STATIC_DEPENDENCIES:BOOL=ON' "$tree/CMakeCache.txt" ||
    ! grep -q '^TTYWIRE_HAS_STATIC_PIE:INTERNAL=1' "$tree/CMakeCache.txt"; then return 0; fi
  "$script" "$tree/ttywire" 'out dir'
  prints "${made#*/}" ls 'out dir'
  [[ $(objdump -t "$made") == *"no symbols"* ]] || fail "it is not stripped"
  env -i "$made" init adapter --host pi
  "$made" check adapter --case basic/stop
}

# Runs a step of the GitHub Action, from a checkout whose `dev` only copies this tree's program. The package managers
# and the agent only log their calls.
action() { PATH=$scratch/bin:$PATH RUNNER_TEMP=$scratch/runner GITHUB_OUTPUT=$scratch/output own/packaging/action/run.sh "$@"; }

test_action() {
  need jq node
  mkdir -p own/packaging bin runner
  cp -R "$checkout/packaging/action" own/packaging
  printf '#!/bin/bash\necho "dev $*" >>%q; mkdir -p %q; cp %q %q\n' "$scratch/log" "$scratch/own/build" "$tree/ttywire" \
    "$scratch/own/build" >own/dev
  # shellcheck disable=SC2016 # These are the script's own variables.
  printf '#!/bin/bash\necho "${0##*/} $*" >>%q\n' "$scratch/log" | tee bin/{npm,apt-get,pi} >bin/sudo
  chmod +x own/dev bin/*

  action key
  action build
  action build
  prints "dev build" cat log
  action key
  echo '# changed' >>own/dev
  action key
  prints "2 1" sh -c "uniq -c output | awk '{ print \$1 }' | xargs"

  local -x INPUT_PATH="-Ada's plugin" INPUT_FLAGS=$'--strict --case \'basic/st*\'\n --case basic/prompt-submit --output "a $(b).json" --format json'
  "$tree/ttywire" init "./$INPUT_PATH" --host pi
  action check
  prints "basic/prompt-submit basic/stop" jq -r '[.cases[].id] | sort | join(" ")' "a \$(b).json"
  INPUT_SHARD=2/2 action check
  prints basic/stop jq -r '.cases[].id' "a \$(b).json"
  sed -i 's/query: prompt }/query: "wrong" }/' "./$INPUT_PATH/index.js"
  local status=0
  action check >/dev/null || status=$?
  ((status == 1)) || fail "a broken adapter gave the status $status"
  if INPUT_FLAGS="--case 'basic" action check; then fail "an open quote was accepted"; fi
  status=0
  INPUT_AGENT=some-agent action check 2>errors || status=$?
  grep -w pi errors
  ((status == 3)) || fail "--live with an agent that does not start gave the status $status"

  jq '.dependencies = {"a": "1"}' <"./$INPUT_PATH/package.json" >package.json
  mv package.json "./$INPUT_PATH"
  INPUT_AGENT=some-agent@1 action install
  grep -E '^npm install --global .* some-agent@1$' log
  grep -E '^npm install --omit=dev' log
  command -v bun >/dev/null || grep -E '^npm install --global .* bun$' log
}

"test_$1"

# usage: zsh -f press_tab.zsh bash|zsh COMPLETIONS LINE...
# Types each LINE and a tab into the interactive shell, runs it, and prints the arguments that ttywire got.
zmodload zsh/zpty
local output line setup
case $1 in
  bash) zpty shell 'bash --norc -i'; setup="source ${(q)2}" ;;
  zsh) zpty shell 'zsh -f -i'; setup="fpath+=(${(q)2:h}); autoload compinit; compinit -u -D" ;;
esac
zpty -w shell "$setup; ttywire() { printf '<%s%s>\\n' = \"\$*\"; }; ttywire"
zpty -r -m shell output '*<=>*'
for line in ${@:3}; do
  zpty -w shell "$line"$'\t'
  zpty -r -m shell output '*<=*>*'
  print -r -- ${${output##*<=}%%>*}
done
zpty -d shell

# Completion for relix, in bash and zsh: source this file. CompletionTest holds its words to those of the command.
# shellcheck shell=bash

_relix() {
  # The line is split here, since bash ends a word at = and zsh does not.
  local line=${COMP_LINE:0:$COMP_POINT} program subcommand rest
  local word=${line##* } kept='' choices=''
  read -r program subcommand rest <<<"${line% *}"
  local previous=${rest##* }
  if [[ $word == --*=* ]]; then
    previous=${word%%=*}
    word=${word#*=}
    [[ -n ${ZSH_VERSION-} ]] && kept=$previous=
  fi

  local inputs='--schema --from --row-filter --filter-value --json -e' sources='--source --csv --timeout' help='-h --help -V --version'
  case $previous in
    --to) choices='tree algebra html dot postgresql duckdb sqlite spark mysql' ;;
    --from) choices='postgresql duckdb algebra' ;;
    --engine) choices='duckdb reference' ;;
    --format) choices='table csv excel-csv' ;;
    --disable)
      [[ $program == \~/* ]] && program=$HOME${program#?}
      choices=$("$program" rules 2>/dev/null | cut -d ' ' -f 1)
      kept=$kept${word%"${word##*,}"}
      word=${word##*,}
      ;;
    *)
      case $subcommand:$word in
        optimize:-*) choices="$inputs $sources --statistics --to --disable --why --approximate --keep-views --use-materialized-views $help" ;;
        run:-*) choices="$inputs $sources --statistics --engine --no-optimize --format --explain --stats --max-rows --max-time --max-memory --max-spill --time-zone --use-materialized-views $help" ;;
        check:-*) choices="$inputs --databases --seed $help" ;;
        statistics:-*) choices="$sources $help" ;;
        *:-*) choices=$help ;;
        :*) choices='optimize run check statistics rules' ;;
      esac
      ;;
  esac

  # With no reply, the shell completes the name of a file.
  local choice
  COMPREPLY=()
  for choice in $choices; do
    [[ $choice == "$word"* ]] && COMPREPLY+=("$kept$choice")
  done
  return 0
}

if [[ -n ${ZSH_VERSION-} ]]; then
  typeset -f compdef >/dev/null || { autoload -Uz compinit && compinit; }
  autoload -Uz bashcompinit && bashcompinit
  _relix_in_zsh() {
    _bash_complete -F _relix && return
    compset -P '*='
    _files
  }
  compdef _relix_in_zsh relix
else
  complete -o default -F _relix relix
fi

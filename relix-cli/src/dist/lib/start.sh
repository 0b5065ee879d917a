# How Java is started, for both bin/relix and the launcher of a clone. Before it calls start, each sets:
#   root        the folder that holds docs/examples
#   class_path  the jars, with the drivers last
#   cache       the folder for class-data archives, or nothing to do without one
#
# shellcheck shell=sh disable=SC2154,SC3013 # Every sh in use has -nt and -ot.

fail() {
  printf 'relix: %s\n' "$*" >&2
  exit 1
}

case $root in *:*) fail "Java cannot run from a folder with a colon in its path: $root" ;; esac
java=${JAVA_HOME:+$JAVA_HOME/bin/}java
java=$(command -v "$java") || fail "cannot find ${JAVA_HOME:+$JAVA_HOME/bin/}java; the command needs Java 17 or later"
main=com.darkcollective.relix.cli.Main

# Java would log to standard output, as when it cannot use the archive.
quietly='-Xlog:disable -XX:-UsePerfData'

start() {
  # Under an ASCII locale, Java would lose every other character of the arguments and of file names.
  case $(locale charmap 2>/dev/null) in
    ANSI_X3.4-1968 | US-ASCII | ASCII | '') export LC_ALL=C.UTF-8 ;;
  esac

  # Only long work repays eager compiling. Only a driver needs native access, which slows Java's start.
  case ${1-} in
    run | check) options=--enable-native-access=ALL-UNNAMED ;;
    *)
      options='-XX:TieredStopAtLevel=1 -XX:CompileThresholdScaling=20'
      case $* in *--source*) options="$options --enable-native-access=ALL-UNNAMED" ;; esac
      ;;
  esac

  # Java cannot tell which of its streams is a terminal.
  [ -t 1 ] && stdout=true || stdout=false
  [ -t 2 ] && stderr=true || stderr=false
  options="$options -Drelix.stdout.terminal=$stdout -Drelix.stderr.terminal=$stderr"

  set -f # Options and the class path are split into words, but not expanded.
  find_archive || archive=
  # Connectors and their drivers come last, which leaves the archive valid.
  # shellcheck disable=SC2086
  exec "$java" $quietly ${archive:+"-XX:SharedArchiveFile=$archive"} $options ${JAVA_OPTS-} \
    -cp "$class_path${RELIX_CLASSPATH:+:$RELIX_CLASSPATH}" "$main" "$@"
}

# A class-data archive spares Java the reading and checking of classes. Each pair of a Java and a relix has an entry in
# the cache. This sets archive, after making it if need be, or else fails.
find_archive() {
  case $cache in '' | *:*) return 1 ;; esac
  key=$(cksum 2>/dev/null <<END
$java $root
END
  ) || return 1
  entry=$cache/relix-${key%% *}
  archive=$entry/classes.jsa

  # Java knows a jar by its size and time alone, and a reproducible build gives every jar the same time.
  IFS=:
  newest=${class_path%%:*}
  set --
  for jar in $class_path; do
    [ "$jar" -nt "$newest" ] && newest=$jar
    case ${jar##*/} in relix-*) set -- "$@" "$jar" ;; esac
  done
  unset IFS
  checksums=$(cksum "$@" 2>/dev/null </dev/null) || return 1

  is_current || make_archive </dev/null >/dev/null 2>&1
  is_current && [ -s "$archive" ]
}

# The file named java has the time of the Java, and the one named jars that of the newest jar.
is_current() {
  [ -f "$archive" ] && has_time_of "$java" "$entry/java" && has_time_of "$newest" "$entry/jars" || return 1
  recorded=
  while IFS= read -r line; do
    recorded="$recorded$line
"
  done <"$entry/jars"
  [ "$recorded" = "$class_path
$checksums
" ]
}

has_time_of() {
  [ -r "$2" ] && [ ! "$1" -nt "$2" ] && [ ! "$1" -ot "$2" ]
}

# An empty archive stands in while this works, and stays if Java cannot make one, so that no other run tries as well.
make_archive() (
  umask 022
  mkdir -p "$entry" && work=$(mktemp -d "$entry/work.XXXXXX") || exit
  trap 'rm -rf "$work"' EXIT
  trap 'rm -f "$entry/jars"; exit 1' HUP INT TERM
  : >"$work/archive" && mv -f "$work/archive" "$archive" || exit
  printf '%s\n' "$java" >"$entry/java" && touch -r "$java" "$entry/java" || exit
  printf '%s\n' "$class_path" "$checksums" >"$entry/jars" && touch -r "$newest" "$entry/jars" || exit
  drop_orphans

  examples=$root/docs/examples
  train "$work" --schema "$examples/loans.sql" "$examples/not-in.sql" "$examples/orders.relix" -e "
    SELECT min(b.title) FROM book b, branch br, loan l WHERE b.id = l.book_id AND br.id = l.branch_id
    AND (b.title LIKE 'The %' OR b.published IN (1950, 1960)) AND br.town <> 'Leeds' AND l.due IS NOT NULL"
  train "$work" --json --to postgresql "$examples/loans.sql" "$examples/not-in.sql"
  # picocli's class files are so old that Java archives them only if nothing is linked to them beforehand.
  awk '!/ source: |^@cp |^@.*picocli/ && !seen[$0]++' "$work/runs" >"$work/classes"
  # shellcheck disable=SC2086
  "$java" $quietly -Xshare:dump -XX:SharedClassListFile="$work/classes" -XX:SharedArchiveFile="$work/archive" \
    -cp "$class_path" && mv -f "$work/archive" "$archive"
)

# The runs' lists of classes are joined, less the numbers that mean something only within one list.
train() {
  lists=$1
  shift
  # shellcheck disable=SC2086
  "$java" $quietly -XX:TieredStopAtLevel=1 -XX:DumpLoadedClassList="$lists/run" -cp "$class_path" "$main" optimize "$@"
  sed 's/ id: [0-9]*$//' "$lists/run" >>"$lists/runs"
}

# An entry is of no more use once its Java or its relix is gone.
drop_orphans() (
  set +f
  for other in "$cache"/relix-[0-9]*; do
    if read -r its_java <"$other/java" && IFS=: read -r its_jar _ <"$other/jars"; then
      [ -e "$its_java" ] && [ -e "$its_jar" ] && continue
      rm -f "$other/classes.jsa" "$other/java" "$other/jars" && rmdir "$other"
    fi
  done
)

# The launcher's build. The launcher reads this file in a subshell, and supplies root, builds, java, fail and is_built.
exec </dev/null >&2

# The lock is a link to its holder's process id, so a build that was killed holds up no later one.
take_lock() {
  until ln -s $$ "$builds/lock" 2>/dev/null; do
    [ -w "$builds" ] || fail "Starwright must be built, but $builds is not writable. Run it once as its owner."
    holder=$(readlink "$builds/lock") || holder=
    if [ -n "$holder" ] && ! kill -0 "$holder" 2>/dev/null && [ "$(readlink "$builds/lock")" = "$holder" ]; then
      rm -f "$builds/lock"
    else
      sleep 1
    fi
  done
  trap 'rm -f "$builds/lock"' EXIT
  trap 'exit 1' HUP INT TERM
}

# As DuckDB names its native libraries.
platform() {
  case $(uname -s) in
    Darwin) printf macos ;;
    Linux) printf linux ;;
    *) printf windows ;;
  esac
  case $(uname -m) in
    arm64 | aarch64) printf _arm64 ;;
    *) printf _amd64 ;;
  esac
}

# A process that is still running needs the build that it started with, so the last one stays.
remove_old_builds() {
  last=$(cat "$builds/current" 2>/dev/null) || last=
  for old in "$builds"/build-*; do
    [ "$old" = "$builds/$last" ] || rm -rf "$old"
  done
}

compile() {
  command -v mvn >/dev/null || fail "Building Starwright needs Maven, version 3.8 or later. Install it."
  (cd "$root" && mvn -B -q -Plauncher -pl cli -am -Dmaven.test.skip=true \
    -Dlauncher.lib="$folder/lib" -Dlauncher.platform="$(platform)" package) >"$folder/build.log" 2>&1 || {
    cat "$folder/build.log"
    fail "Starwright could not be built. Maven's messages are above."
  }
}

# Archives the classes that a small project loads, which later starts then map instead of parsing them.
archive_classes() {
  cp -R "$root/cli/src/main/training" "$folder/training"
  "$java" -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -Xshare:off -XX:DumpLoadedClassList="$folder/classes.list" \
    -cp "$folder/lib/*" org.starwright.cli.Training "$folder/training"
  # Training has no server, so the core of PostgreSQL's driver is listed from its jar.
  "${java%java}jar" tf "$folder"/lib/postgresql-*.jar |
    sed -nE 's#^(org/postgresql/([A-Z]|core/|jdbc/|util/|copy/|hostchooser/|shaded/).*)\.class$#\1#p' >>"$folder/classes.list"
  "$java" -XX:+UseSerialGC -Xshare:dump -XX:SharedClassListFile="$folder/classes.list" \
    -XX:SharedArchiveFile="$folder/classes.jsa" -cp "$folder/lib/*"
}

mkdir -p "$builds" || fail "Starwright must be built, but $root is not writable. Run it once as its owner."
take_lock
if ! is_built; then
  echo "Building Starwright..."
  remove_old_builds
  folder=$(mktemp -d "$builds/build-XXXXXX")
  chmod 755 "$folder"
  echo "${folder##*/}" >"$builds/next"
  compile
  archive_classes >"$folder/training.log" 2>&1 || rm -f "$folder/classes.jsa"
  mv "$builds/next" "$builds/current"
fi

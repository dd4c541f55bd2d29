# shellcheck shell=sh disable=SC2154,SC2034
# Keeps a checkout built. The launcher reads this file, supplies root and fail, and finds the program under $build.

# Each build has a folder of its own here. The file "current" names the newest, and has the time at which it began.
builds=$root/.launcher

is_built() {
  [ -f "$builds/current" ] || return 1
  set -- "$root/pom.xml"
  for pom in "$root"/*/pom.xml; do
    case $pom in
      "$root/benchmarks/pom.xml") continue ;;
      "$root/spark/pom.xml") [ -d "$builds/spark" ] || continue ;;
    esac
    set -- "$@" "$pom" "${pom%pom.xml}src/main"
  done
  [ -z "$(find "$@" -newer "$builds/current")" ]
}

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
  (cd "$root" && mvn -B -q -pl cli -am -Dmaven.test.skip=true -Dlauncher.only \
    -Dlauncher.lib="$folder/lib" -Dlauncher.platform="$(platform)" package) >"$folder/build.log" 2>&1 || {
    cat "$folder/build.log"
    fail "Starwright could not be built. Maven's messages are above."
  }
}

is_built || (
  exec </dev/null >&2
  mkdir -p "$builds" || fail "Starwright must be built, but $root is not writable. Run it once as its owner."
  take_lock
  if ! is_built; then
    echo "Building Starwright..."
    remove_old_builds
    folder=$(mktemp -d "$builds/build-XXXXXX")
    chmod 755 "$folder"
    echo "${folder##*/}" >"$builds/next"
    compile
    [ ! -d "$builds/spark" ] || "$root/spark/add" || fail "The Spark engine could not be built."
    mv "$builds/next" "$builds/current"
  fi
)
read -r build <"$builds/current"
build=$builds/$build

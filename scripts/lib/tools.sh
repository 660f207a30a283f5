# shellcheck shell=bash
# Finds or installs the programs that the tests need. Sourced by scripts.

tools=${XDG_CACHE_HOME:-$HOME/.cache}/tsubu

say() { echo "${0##*/}: $*" >&2; }
fail() { say "$@"; exit 2; }
has() { command -v "$1" >/dev/null; }

provide_servers() {
  local program missing=()
  for program in memcached redis-server; do
    has "$program" || missing+=("$program")
  done
  # The containers share the host's network, which only Linux allows.
  if ((${#missing[@]})) && [[ $(uname) == Linux ]] && docker info >/dev/null 2>&1; then
    say "running ${missing[*]} in Docker"
    missing=()
  fi
  # twemproxy has no official image, and Debian puts it off a user's PATH.
  has nutcracker || [[ -x /usr/sbin/nutcracker ]] || missing+=(nutcracker)
  has curl || missing+=(curl)
  ((${#missing[@]})) || return 0

  if has apt-get; then
    say "installing ${missing[*]} with apt; no service is started"
    apt_install "${missing[@]}" || fail "apt could not install ${missing[*]}"
  elif has brew; then
    say "installing ${missing[*]} with Homebrew; no service is started"
    brew install "${missing[@]/redis-server/redis}" || fail "Homebrew could not install ${missing[*]}"
  else
    fail "found neither apt nor Homebrew; put these on the PATH: ${missing[*]}"
  fi
}

apt_install() {
  local sudo=sudo
  ((EUID)) || sudo=
  $sudo sh -ec '
    # Debian starts a server as it installs it, unless this file forbids that.
    policy=/usr/sbin/policy-rc.d
    if [ ! -e $policy ]; then
      trap "rm -f $policy" EXIT
      trap "exit 1" HUP INT TERM
      printf "#!/bin/sh\nexit 101\n" >$policy
      chmod +x $policy
    fi
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@"
    for package; do
      if [ -d /run/systemd/system ] && [ "$package" != curl ]; then systemctl disable "$package"; fi
    done
  ' sh "$@"
}

provide_gradle() {
  is_gradle9 && return
  if [[ -x $tools/gradle/bin/gradle ]] || has micromamba; then
    # Without its dependencies, since their JDK would hide the one on the PATH.
    [[ -x $tools/gradle/bin/gradle ]] || conda_install gradle --no-deps gradle=9
    PATH=$tools/gradle/bin:$PATH
  elif has brew; then
    say "installing Gradle with Homebrew"
    brew install gradle
    PATH=$(brew --prefix gradle)/bin:$PATH
  fi
  is_gradle9 || fail "the slow tests need Gradle 9 or later on the PATH, or micromamba or Homebrew to install it"
}

is_gradle9() { has gradle && [[ $(gradle --version) =~ Gradle\ (9|[1-9][0-9])\. ]]; }

provide_jdk25() {
  if [[ -z ${JAVA25_HOME-} ]] && ! find_jdk25; then
    if has micromamba; then
      conda_install jdk25 openjdk=25
    elif has brew; then
      say "installing JDK 25 with Homebrew"
      brew install openjdk@25
    fi
    find_jdk25 || fail "the slow tests need a JDK 25 in JAVA25_HOME, or micromamba or Homebrew to install it"
  fi
  is_jdk25 "$JAVA25_HOME" || fail "JAVA25_HOME is not a JDK 25: $JAVA25_HOME"
  export JAVA25_HOME
}

find_jdk25() {
  local home
  for home in "${JAVA_HOME-}" /usr/lib/jvm/* /Library/Java/JavaVirtualMachines/*/Contents/Home \
    "$tools/jdk25/lib/jvm" "$(has brew && brew --prefix openjdk@25)"/libexec{,/openjdk.jdk/Contents/Home}; do
    if is_jdk25 "$home"; then
      JAVA25_HOME=$home
      return
    fi
  done
  return 1
}

is_jdk25() { [[ -x $1/bin/javac ]] && grep -qs '^JAVA_VERSION="25[."]' "$1/release"; }

conda_install() {
  local folder=$tools/$1
  shift
  say "installing ${*: -1} from conda-forge into $folder"
  micromamba create -q -y -p "$folder" -c conda-forge "$@" || fail "micromamba could not install ${*: -1}"
}

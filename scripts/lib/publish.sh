# shellcheck shell=bash
# Builds sources into a Maven repository, as a release of them would be. Sourced by scripts, after tools.sh.

# Prints the commit that the file api-baseline names, or nothing if it names none.
released_commit() {
  local revision
  revision=$(sed $'1s/^\xef\xbb\xbf//; s/#.*//' api-baseline | tr -d '\r' | xargs)
  [[ -z $revision ]] || git rev-parse -q --verify "$revision^{commit}" ||
    fail "api-baseline names '$revision', which is not one revision of this clone; is a 'git fetch --tags' or '--unshallow' missing?"
}

# publish TREE REPOSITORY [MAVEN OPTION...] builds the modules of the BOM, unless the options choose others.
publish() (
  local tree=$1 repository=$2 sources
  shift 2
  sources=$(mktemp -d)
  trap 'rm -rf "$sources"' EXIT
  git archive "$tree" | tar -xf - -C "$sources" || exit
  cd "$sources" || exit
  (($#)) || set -- -am -pl "$(grep -o 'tsubu-[a-z-]*' bom/pom.xml | sed 's/^/:/' | paste -sd , -)"
  ./mvnw -B -q -Dquick -Dmaven.test.skip -Dmaven.install.skip \
    "-DaltDeploymentRepository=api::file:$repository" deploy "$@" >&2
)

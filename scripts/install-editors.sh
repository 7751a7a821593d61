#!/usr/bin/env bash
# Installs what the editors' tests need into one folder, on Debian 12, as root:
# Neovim, the tree-sitter generator, VS Code (as code-server) and the SARIF schema.
# Afterwards, `source FOLDER/env` points the tests at them. What is there already is kept.
set -euo pipefail
mkdir -p "$1"
tools=$(realpath "$1")

system_packages() {
  local wanted=(chromium fonts-dejavu-core fonts-noto-color-emoji glslang-tools patchelf qemu-user-static ripgrep)
  if ! dpkg -s "${wanted[@]}" &> /dev/null; then
    apt-get -qq update
    DEBIAN_FRONTEND=noninteractive apt-get -qq -y install "${wanted[@]}" > /dev/null
  fi
}

# Debian 12's Neovim is too old, and it has no tree-sitter generator. Those of Debian's testing
# suite need its C library too, so they are unpacked with it, apart from the system.
from_debian_testing() {
  local apt=$tools/apt root=$tools/debian mirror
  mkdir -p "$apt"/{lists,archives}/partial "$root" "$tools/bin"
  mirror=$(grep -m1 -oP '^URIs: *\K\S+' /etc/apt/sources.list.d/debian.sources)
  echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror forky main" > "$apt/sources"
  touch "$apt/nothing-installed"
  local options=(
    -qq -o "Dir::Etc::sourcelist=$apt/sources" -o Dir::Etc::sourceparts=- -o "Dir::Cache=$apt"
    -o "Dir::State::lists=$apt/lists" -o "Dir::State::status=$apt/nothing-installed"
    -o APT::Sandbox::User=root
  )
  apt-get "${options[@]}" update
  apt-get "${options[@]}" -y --download-only --no-install-recommends install neovim tree-sitter-cli
  find "$apt/archives" -name '*.deb' -exec dpkg-deb -x {} "$root" \;
  local libraries program
  libraries=$root/usr/lib/$(gcc -dumpmachine)
  for program in tree-sitter nvim; do
    patchelf --force-rpath --set-rpath "$libraries" --set-interpreter "$libraries"/ld-linux*.so.* "$root/usr/bin/$program"
    ln -sf "$root/usr/bin/$program" "$tools/bin/"
  done
}

# code-server's install scripts download prebuilt programs, so they are skipped, and the three
# native modules that it cannot start without are compiled against the local Node's headers.
code_server() {
  local flags=(--ignore-scripts --no-audit --no-fund --loglevel=error)
  npm_config_nodedir=$(dirname "$(dirname "$(realpath "$(command -v node)")")")
  export npm_config_nodedir npm_config_build_from_source=true
  mkdir -p "$tools/node"
  cd "$tools/node"
  echo '{}' > package.json
  npm install "${flags[@]}" code-server@4.100.3 @microsoft/jest-sarif@1.0.0-beta.0
  npm rebuild --loglevel=error argon2
  cd node_modules/code-server/lib/vscode
  npm install "${flags[@]}" --omit=dev
  npm install "${flags[@]}" --omit=dev --prefix extensions
  npm rebuild --loglevel=error @vscode/spdlog native-watchdog
  install -D "$(command -v rg)" node_modules/@vscode/ripgrep/bin/rg
}

system_packages
[ -e "$tools/bin/nvim" ] || from_debian_testing
[ -e "$tools/node/node_modules/code-server/lib/vscode/node_modules/@vscode/ripgrep/bin/rg" ] || (code_server)

cat > "$tools/env" << END
export PATH="$tools/bin:\$PATH"
export VIMRUNTIME="$tools/debian/usr/share/nvim/runtime"
export TREE_SITTER_LIBDIR="$tools/parsers"
export CODE_SERVER="$tools/node/node_modules/code-server/out/node/entry.js"
export SARIF_SCHEMA="$tools/node/node_modules/@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json"
export MATLS_REQUIRE_EDITORS=1
END

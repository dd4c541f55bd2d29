# Mondrian, Cube and Malloy, which judge what `publish` writes. Sourced by .ci/run.
need libmondrian-java liblog4j1.2-java libcommons-collections3-java libcommons-lang-java libcommons-io-java
command -v npm >/dev/null || need npm

consumers="$HOME/.cache/starwright/consumers"
if ! cmp -s connectors/src/test/consumers/package.json "$consumers/installed.json"; then
  mkdir -p "$consumers"
  cp connectors/src/test/consumers/package.json "$consumers/"
  npm install --prefix "$consumers" --ignore-scripts --no-audit --no-fund --no-package-lock
  cp "$consumers/package.json" "$consumers/installed.json"
fi

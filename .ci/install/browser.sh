# The browser that the studio's tests drive. Sourced by .ci/run.
command -v chromium >/dev/null || need chromium
need fonts-liberation

# Replace OWNER and COMMIT below with the owner and a commit of the ttywire repository that you use.
name: ttywire
on:
  push:
  pull_request:
  schedule:
    - cron: "17 3 * * *"
permissions:
  contents: read
jobs:
  check:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
      - uses: OWNER/ttywire/packaging/action@COMMIT
        with:
          flags: --host @HOST@ --strict

  # Each night, under the newest release of the real agent.
  live:
    if: github.event_name == 'schedule'
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 24
      - name: Let bubblewrap isolate the agent
        run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - uses: OWNER/ttywire/packaging/action@COMMIT
        with:
          agent: "@PACKAGE@@latest"
          flags: --strict

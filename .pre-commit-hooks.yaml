# With --hook, a command reads the `paths` of hive.toml, as it does in CI. So it always runs, since a
# commit may change only the settings or a baseline. `files` counts where no paths are set.

- id: hive-validate
  name: validate Hive records
  description: Replay every game and report each broken one.
  entry: hive validate --hook
  language: python
  files: &records (?i)\.(pgn|sgf|uhp|hop|hive)$|(^|/)(game|puzzle|record)s?\b.*\.(txt|jsonl?|csv|tsv|zip|gz)$
  exclude: &others (?i)(^|/)(\.|(readme|licen[cs]e|copying)[^/]*$)
  always_run: true
  require_serial: true

- id: hive-verify
  name: prove Hive puzzles
  description: Validate, then prove or refute each puzzle's claim.
  entry: hive verify --hook
  language: python
  files: (?i)(^|/)puzzle.*\.(pgn|sgf|uhp|hop|hive|txt|jsonl?|csv|tsv|zip|gz)$
  exclude: *others
  always_run: true
  require_serial: true

- id: hive-format
  name: tidy Hive records
  description: Rewrite each record as hive writes it, in its own format.
  entry: hive convert --write --hook
  language: python
  files: *records
  exclude: *others
  always_run: true
  require_serial: true

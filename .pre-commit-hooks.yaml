- id: hive-validate
  name: validate Hive records
  description: Replay every game and report each broken one.
  entry: hive validate
  language: python
  files: (?i)\.(pgn|sgf|uhp|hop|hive)$
  require_serial: true

- id: hive-verify
  name: prove Hive puzzles
  description: Validate, then prove or refute each puzzle's claim.
  entry: hive verify --deny no-goal --deny unsupported
  language: python
  files: (?i)(^|/)puzzle.*\.(txt|pgn|sgf|uhp|json|jsonl|csv|tsv|hive)$
  exclude: (?i)(^|/)(readme|licen[cs]e|copying)[^/]*$
  require_serial: true

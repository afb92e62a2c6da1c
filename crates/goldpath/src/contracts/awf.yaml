# What no type or definition states. Syntax and system errors have an open set of codes.
format: 1
program: [goldpath, awf]
interface: 1
exitCodes: [0, 1, 2, 130, 143]
errorCodes:
  CONFLICT: 1
  FILE_TOO_LARGE: 1
  INVALID_MANIFEST: 1
  INVALID_PATH: 1
  INVALID_RECIPE: 1
  MISSING_FILE: 1
  MODIFIED_FILE: 1
  NOT_FOUND: 1
  UNKNOWN_ERROR: 1
streams: {result: stdout, error: stderr}
files: {package.json: "{}"}
examples:
  - {args: [context, --json]}
  - {args: [list, --json]}
  - {args: [show, generate-tests, --json]}
  - {args: [init, --agent, codex, --json]}
  - {args: [install, generate-tests, --dry-run, --json]}
  - {args: [install, generate-tests, --json]}
  - {args: [status, --json]}
  - {args: [manifest, generate-tests, --json]}
  - {args: [update, generate-tests, --dry-run, --json]}
  - {args: [validate, ., --json]}
  - {args: [doctor, --json]}
  - {args: [install, generate-tests, --json], exit: 1}
  - {args: [remove, generate-tests, --json]}
  - {args: [show, nothing, --json], exit: 1}
  - {args: [list, --nonsense, --json], exit: 2}

# What no type or definition states.
format: 1
program: [goldpath, provider]
interface: 1
exitCodes: [0, 2]
errorCodes: {INVALID_REQUEST: 2}
errorCodeAt: /error/code
streams: {result: stdout, error: stderr}
files:
  package.json: '{"name": "shop", "dependencies": {"next": "15"}}'
  src/Api/Api.csproj: <Project />
  src/Api/Program.cs: services.AddHealthChecks();
examples:
  - {args: [handshake, --json]}
  - {args: [version, --json]}
  - {args: [help, --json]}
  - {args: [profiles, --json]}
  - {args: [describe, dotnet-modular-react-postgresql, --json]}
  - {args: [inspect, --json]}
  - {args: [recommend, --json]}
  - {args: [check, dotnet-modular-react-postgresql, --json]}
  - {args: [plan, dotnet-modular-react-postgresql, --json]}
  - {args: [validate, --json]}
  - {args: [describe, nothing, --json], exit: 2}
  - {args: [nonsense, --json], exit: 2}

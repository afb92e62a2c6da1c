schema_version: 4
id: "new-workflow"
title: "Workflow: new-workflow"
summary: Say in one sentence what this workflow does.
version: 1.0.0
category: maintenance
execution_mode: supervised
difficulty: beginner
risk_level: low
estimated_duration: 30m
tags:
  - team
inputs:
  required:
    - list what the agent must be given
  optional: []
outputs:
  - list what the agent hands back
prerequisites:
  - list what must be true before the first step
safety:
  destructive: false
  requires_human_approval: []
  forbidden_actions:
    - list what the agent must never do
effects:
  writes_code: false
  writes_configuration: false
  writes_documentation: false
  changes_dependencies: false
  changes_database: false
  changes_issue_tracker: false
  changes_production_traffic: false
  deletes_state: false
  publishes_artifacts: false
agent_requirements:
  capabilities:
    - repository-read
  manual_invocation_required: true
output_contract:
  schema: output.schema.json
canonical:
  file: workflow.md
agents:
  generic:
    bundle_compatibility: compatible
    capability_status: not-applicable
    limitations: []
  claude-code:
    bundle_compatibility: compatible
    capability_status: unknown
    limitations: []
  codex:
    bundle_compatibility: compatible
    capability_status: unknown
    limitations: []
  cursor:
    bundle_compatibility: compatible
    capability_status: unknown
    limitations: []
  gemini-cli:
    bundle_compatibility: compatible
    capability_status: unknown
    limitations: []
  opencode:
    bundle_compatibility: compatible
    capability_status: unknown
    limitations: []
verification:
  structural:
    status: derived
  installation:
    status: untested
  execution:
    status: untested
  outcome:
    status: untested
maintainers:
  - your-team
license: MIT

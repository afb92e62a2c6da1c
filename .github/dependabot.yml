version: 2
updates:
  - package-ecosystem: cargo
    directory: /
    schedule: {interval: monthly}
    groups:
      compatible: {update-types: [minor, patch]}
  - package-ecosystem: github-actions
    directory: /
    schedule: {interval: monthly}
  - package-ecosystem: npm
    directory: /tests/browser
    schedule: {interval: monthly}
  - package-ecosystem: pip
    directories: [/.ci, /tests/mcp]
    schedule: {interval: monthly}

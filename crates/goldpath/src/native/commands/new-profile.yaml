format: 1
id: {id}
name: {id}
version: 1.0.0
description: What this team asks of its repositories.
extends: [{extends}]

# An entry with only an inherited rule's id and a severity changes that severity.
# `drop: [RULE]` leaves an inherited rule out.
rules:
  - id: team.code-owners
    severity: recommended
    description: A CODEOWNERS file says who reviews what.
    why: A change that is nobody's to review waits, or is merged unread.
    fix: Add .github/CODEOWNERS with at least one owner.
    detect:
      path: /{,.github/,.gitlab/,docs/}CODEOWNERS
      text: ^[^#\n]*@
    examples:
      pass:
        - files: {.github/CODEOWNERS: "* @example/platform"}
      fail:
        - files: {README.md: "# No owners"}

format: 1
id: repository-baseline
name: Repository baseline
version: 2.0.0
description: >-
  What any maintained repository has, whatever its stack. Rules cite the OpenSSF OSPS Baseline controls (2026.08.28)
  that files can speak to. Passing them is no claim to a Baseline level, which also needs forge settings and releases.
fallback: true
rules:
  - id: docs.readme
    severity: required
    description: There is a README.
    why: It is the first thing that a user or a new colleague reads. It supports OSPS-DO-01.01. An empty one, or a generator's as it comes, is none. What it says is not judged.
    fix: Add a README.md at the root with the project's purpose and the commands that run and test it.
    signal: readme
  - id: docs.license
    severity: required
    description: The licence is in the repository.
    why: Without stated terms, nobody else may use or change the code. OSPS-LE-03.01.
    fix: Put the licence's full text in LICENSE at the root, or each of several in LICENSES/.
    signal: license
  - id: docs.contributing
    severity: recommended
    description: The docs explain how to contribute.
    why: >-
      Contributors who must guess the process send changes that cannot be merged. OSPS-GV-03.01. A guide in the
      organisation's .github repository cannot be seen from here.
    fix: Add CONTRIBUTING.md, or a Contributing section in the README, with how to propose and test a change.
    signal: contributingGuide
  - id: docs.security-policy
    severity: recommended
    description: The docs say where to report a vulnerability.
    why: >-
      A finder with no private route opens a public issue. OSPS-VM-02.01. A policy in the organisation's .github
      repository cannot be seen from here.
    fix: Add SECURITY.md with a private contact and the versions that get fixes.
    signal: securityPolicy
  - id: ci.runs-tests
    severity: required
    description: CI runs the tests.
    why: Tests that only run on a laptop stop being run. OSPS-QA-06.01.
    fix: Add a CI job that runs the test command on every pull request.
    signal: ciRunsTests
  - id: ci.code-scanning
    severity: recommended
    description: CI runs a security scanner on the code, even if it only reports.
    why: >-
      A scanner finds known classes of flaw in every change. OSPS-VM-06.02. A linter's security rules count. CodeQL's
      default set-up is a forge setting and cannot be seen from here.
    fix: Run CodeQL, Semgrep or your stack's own security analyser in CI. Uploading another tool's result is not a scan.
    signal: codeScanning
  - id: ci.actions-pinned
    severity: recommended
    description: Actions from other repositories are pinned to a commit.
    why: A tag can be moved to hostile code that then runs with the workflow's secrets. It supports OSPS-BR-01.03.
    fix: Replace each tag with the full commit SHA, keep the tag in a comment, and let an update bot move both.
    signal: actionsPinned
    applies-when: actionWorkflows
  - id: ci.token-permissions
    severity: recommended
    description: Every GitHub workflow limits what its token may do.
    why: >-
      Without a permissions key the token gets the repository's default, which may allow writing. OSPS-AC-04.01. Forgejo's
      and Gitea's workflows are not judged.
    fix: "Add `permissions: {contents: read}` at the top of the workflow, and widen it only on the jobs that need more."
    signal: tokenPermissionsLimited
    applies-when: githubWorkflows
  - id: ci.no-script-injection
    severity: required
    description: No pipeline writes an outsider's text into a script.
    why: >-
      An expression is pasted in before the script is parsed, so a title or a branch name can run commands with the job's
      token. OSPS-BR-01.01. The inputs of an action or workflow that is offered to other repositories count, since callers
      pass such text on. The inputs of a manual run, and the names of pushed tags, do not: they take write access.
    fix: >-
      Put the expression under `env`, and read the variable in the script, in quotes. In Woodpecker, Drone and Buildkite
      write `$${NAME}`, and in Jenkins give the script single quotes.
    signal: scriptInjection
    expected: false
    applies-when: templatedPipelines
  - id: ci.no-untrusted-checkout
    severity: required
    description: No job runs a fork's code with the repository's secrets.
    why: >-
      A job that pull_request_target, workflow_run or a comment starts has the repository's token, secrets and caches.
      Whoever opens a pull request gets them once the job runs that code. OSPS-BR-01.03.
    fix: Build the code on pull_request, and hand the results to the trusted job as an artifact. Or keep forks out with `if`.
    signal: untrustedCheckout
    expected: false
    applies-when: actionWorkflows
  - id: supply.verified-downloads
    severity: recommended
    description: CI and image builds check what they download before they run it.
    why: Whoever controls the server, today or later, runs code in the build, and no commit shows it.
    fix: Save the file, compare it with a committed checksum or verify its signature, then run it. Or install it as a package.
    signal: uncheckedDownloads
    expected: false
  - id: supply.images-pinned
    severity: recommended
    description: Base images are pinned to a digest.
    why: >-
      A tag names different bytes from week to week, so a build cannot be repeated or reviewed. An image for development
      counts only if CI pushes it.
    fix: Write the image as name:tag@sha256:digest, and let an update bot move it.
    signal: containerImagesPinned
    applies-when: containerBuilds
  - id: supply.dependency-updates
    severity: recommended
    description: A bot proposes dependency updates.
    why: Small, regular updates are cheap, and they carry the security fixes. It supports OSPS-VM-05.03.
    fix: Configure Dependabot or Renovate, or schedule a job that updates and opens a pull request.
    signal: dependencyUpdates
  - id: runtime.supported
    workflow: upgrade-dependencies
    severity: required
    description: Every runtime in use, Spring Boot included, still gets security fixes.
    why: >-
      A flaw in a release past its end of support stays open. A library's lower bound does not count, nor do the jobs that
      try changes on it or on a matrix. A dev container does, and so does an image that only builds.
    fix: Move each image, version file, manifest and CI job to a supported release. A team that pays for longer support can put its own dates in its catalog.
    signal: runtimeOutOfSupport
    expected: false
    applies-when: runtimeSet
  - id: runtime.consistent
    severity: recommended
    description: Manifests, version files, images and CI agree on the runtime's version for each package.
    why: Otherwise the tests pass on one release while the product runs on another.
    fix: Set the release in one version file, have CI read that file, and keep the images and the declared range in step with it.
    signal: runtimesDisagree
    expected: false
    applies-when: runtimeSetOrTried
  - id: supply.updates-cover-all
    severity: recommended
    description: The update bot covers every ecosystem in use.
    why: >-
      What the bot does not look at falls behind, while its pull requests suggest that all is current. It must reach the
      workflows, and each manifest and Dockerfile outside tests and samples, in whichever folder.
    fix: Add an entry to dependabot.yml for the ecosystem and folder, or add the manager to Renovate's enabledManagers.
    signal: updatesCoverEverything
    applies-when: updateBot
  - id: containers.non-root
    severity: recommended
    description: Images run as a user other than root.
    why: >-
      A flaw in a process that runs as root gives away the container, and brings the host a step closer. An entrypoint
      that drops root later does not count, since a cluster with runAsNonRoot refuses the image.
    fix: End the last stage with USER and an unprivileged id, or build on a non-root image.
    signal: containersNonRoot
    applies-when: shippedDockerfiles
  - id: containers.versioned-images
    severity: recommended
    description: Every image that the product or CI pulls names a version.
    why: >-
      With no tag, or one such as latest, lts or nightly, the next pull can bring a new major version, and there is none to
      roll back to. A Compose file counts whoever uses it, unless its name or folder says that it is for development, tests
      or a sample and CI does not start it. An image that tests start, as with Testcontainers, counts too.
    fix: Give the image a version tag or a digest.
    signal: containerImagesVersioned
    applies-when: pulledImages
  - id: supply.no-executables
    severity: required
    description: No compiled program or library is committed.
    why: >-
      Nobody can review a binary, or prove that it came from the source beside it. OSPS-QA-05.01. The inputs of tests, and
      the wrappers of Gradle and Maven, are allowed.
    fix: Delete the file, and build it or fetch it as a declared dependency.
    signal: committedExecutables
    expected: false
  - id: secrets.no-private-keys
    severity: blocking
    description: No private key is committed outside tests and examples.
    why: Everyone who ever had a clone has the key. OSPS-BR-07.01.
    fix: Revoke the key, remove the file, and load its replacement from a secret store.
    signal: committedPrivateKeys
    expected: false

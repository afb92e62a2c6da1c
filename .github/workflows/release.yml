name: Release
on:
  push:
    tags: ["v*"]
permissions:
  contents: read
env:
  RUSTUP_TOOLCHAIN: "1.95"
defaults:
  run:
    shell: bash
jobs:
  ci:
    uses: ./.github/workflows/ci.yml

  archive:
    strategy:
      matrix:
        # The older Ubuntu has the older glibc, so its binary runs on more systems.
        os: [ubuntu-22.04, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: scripts/release
      - name: Try the archive outside the checkout
        run: |
          scratch=$(mktemp -d)
          tar -xzf target/dist/*.tar.gz -C "$scratch" --strip-components 1
          cp -R examples/bookshop "$scratch"
          cd "$scratch/bookshop"
          if [[ v$(../goldpath --version) != "$GITHUB_REF_NAME" ]]; then
            echo "The tag does not match the version in Cargo.toml." >&2
            exit 1
          fi
          ../goldpath check --fail-on never
          ../goldpath workflow install review-pull-request --agent claude-code
      - uses: actions/upload-artifact@bbbca2ddaa5d8feaa63e36b76fdaad77386f024f # v7.0.0
        with:
          name: ${{ matrix.os }}
          path: target/dist
          if-no-files-found: error

  draft:
    needs: [ci, archive]
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: write # for the release
    steps:
      - uses: actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c # v8.0.1
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --verify-tag --generate-notes
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}

"""The GitHub Action under act, with a server on loopback in GitHub's place."""

import hashlib
import json
import re
import shutil
import unittest

from support import (
    GOLDPATH,
    PROJECT,
    VERSION,
    checksum,
    commit,
    environment,
    folder,
    gated,
    other_archive,
    package,
    run,
    serve,
)

RELEASE = f"/acme/goldpath/releases/download/v{VERSION}"
ADD = "add `build: true` under `with:`"
NO_CACHE = "name: cache\ndescription: Holds nothing.\nruns: {using: composite, steps: [{run: 'true', shell: bash}]}\n"


def source():
    root = folder({"crates/goldpath/Cargo.toml": ""})
    shutil.copytree(PROJECT / "scripts", root / "scripts")
    for name in ("action.yml", "Cargo.toml", "Cargo.lock"):
        shutil.copy(PROJECT / name, root)
    return root


class Action(unittest.TestCase):
    def setUp(self):
        self.archive, self.answers = package("*.tar.gz"), {}
        self.server = serve(self, self.answers)

    def publish(self, place, archive=None):
        self.answers[f"{place}/{self.archive.name}"] = archive or self.archive
        self.answers[f"{place}/{self.archive.name}.sha256"] = package("*.tar.gz.sha256")

    def act(self, inputs, code, change=None, programs=None, variables=None):
        """Runs the action on a commit with this change, and returns the log."""
        step = {"uses": "acme/goldpath@v1", "with": {"since": "HEAD^", **inputs}, "env": variables or {}}
        job = {"runs-on": "ubuntu-latest", "steps": [{"uses": "actions/checkout@v7"}, step]}
        workflow = json.dumps({"on": "push", "jobs": {"goldpath": job}})
        root = commit(gated({".github/workflows/goldpath.yml": workflow}), change)
        # act copies the repository in place of a checkout. It would clone each other action, even for a skipped step.
        cache = folder({"restore/action.yml": NO_CACHE, "save/action.yml": NO_CACHE})
        (revision,) = set(re.findall(r"uses: actions/cache/\w+@(\w+)", (PROJECT / "action.yml").read_text()))
        # act can lose what a step prints just before it ends.
        linger = folder({"linger": "trap 'sleep 0.1' EXIT\n"}) / "linger"
        url = self.server.url
        return run(
            *("act", "--platform=ubuntu-latest=-self-hosted", "--no-cache-server"),
            *("--container-daemon-socket=-", "--action-offline-mode", "--secret=GITHUB_TOKEN=unused"),
            *(
                f"--local-repository=acme/goldpath@v1={source()}",
                f"--local-repository=actions/cache@{revision}={cache}",
            ),
            *(f"--env=GITHUB_SERVER_URL={url}", f"--env=GITHUB_API_URL={url}/api", f"--env=BASH_ENV={linger}"),
            cwd=root,
            env=environment(folder(programs), ACT_DISABLE_VERSION_CHECK=1, https_proxy=url),
            code=code,
        ).said

    def test_a_workflow_with_the_first_inputs_gets_the_release_and_every_report(self):
        self.publish(RELEASE)
        sarif = folder() / "a b.sarif"
        inputs = {"profile": "house.yaml", "fail-on": "required", "min-score": "0", "sarif-file": str(sarif)}
        log = self.act(inputs, 1, {"new.bak": "new\n"})
        self.assertIn("::error file=new.bak,", log)
        self.assertRegex(log, r"Summary - .*The gate fails")
        results = json.loads(sarif.read_text())["runs"][0]["results"]
        self.assertEqual([it["baselineState"] for it in results], ["new", "unchanged"])

    def test_without_a_release_it_says_what_to_add(self):
        log = self.act({}, 1)
        self.assertIn(f"cannot be fetched from the release v{VERSION} of acme/goldpath", log)
        self.assertIn(ADD, log)

    def test_a_pinned_archive_comes_from_a_mirror_which_gets_no_token(self):
        self.answers[f"/mirror/{self.archive.name}"] = self.archive
        pins = f"{'0' * 64}\nsha256:{checksum(self.archive).upper()}\r\n"
        self.assertIn(
            "The gate passes", self.act({"url": f"{self.server.url}/mirror/", "sha256": pins, "token": "t0k"}, 0)
        )
        self.assertEqual([headers["Authorization"] for _, headers in self.server.asked], [None])

    def test_a_private_release_comes_through_the_api(self):
        storage, releases = serve(self, {"/archive": self.archive}), "/api/repos/acme/tools/releases"
        assets = [{"id": 1, "name": f"{self.archive.name}.sha256"}, {"id": 2, "name": self.archive.name}]
        self.answers[f"{releases}/tags/v{VERSION}"] = json.dumps({"assets": assets}).encode()
        self.answers[f"{releases}/assets/1"] = package("*.tar.gz.sha256")
        self.answers[f"{releases}/assets/2"] = f"{storage.url}/archive"
        self.assertIn(
            "The gate passes", self.act({"repository": "acme/tools", "version": f"v{VERSION}", "token": "t0k"}, 0)
        )
        self.assertEqual({headers["Authorization"] for _, headers in self.server.asked}, {"Bearer t0k"})
        self.assertEqual(self.server.asked[1][1]["Accept"], "application/octet-stream")
        self.assertEqual([headers["Authorization"] for _, headers in storage.asked], [None])

    def test_an_archive_with_a_wrong_checksum_is_neither_unpacked_nor_run(self):
        mark = folder() / "mark"
        other, sums = other_archive(f"touch {mark}"), f"{RELEASE}/{self.archive.name}.sha256"
        self.publish(RELEASE, other)
        for inputs, published, says in (
            ({}, self.answers[sums], "It was not unpacked"),
            ({}, b"", "It was not unpacked"),
            ({}, None, "Give the archive's checksum as `sha256`"),
            (
                {"sha256": checksum(self.archive)},
                hashlib.sha256(other.read_bytes()).hexdigest().encode(),
                "not unpacked",
            ),
        ):
            self.answers[sums] = published
            self.assertIn(says, self.act(inputs, 1, programs={"tar": f"#!/bin/sh\ntouch {mark}\n"}))
            self.assertFalse(mark.exists())

    def test_a_release_from_before_the_action_is_named_as_the_cause(self):
        old = other_archive("echo Usage: goldpath check --format --output")
        self.publish(RELEASE, old)
        log = self.act({"sha256": hashlib.sha256(old.read_bytes()).hexdigest()}, 1)
        self.assertIn("older than the action", log)
        self.assertIn(ADD, log)

    def test_a_given_binary_checks_once_and_nothing_is_fetched(self):
        calls = folder() / "calls"
        counting = {"goldpath": f'#!/bin/sh\necho "$2" >>{calls}\nexec {GOLDPATH} "$@"\n'}
        self.assertIn(
            "The gate passes", self.act({"binary": "goldpath", "sarif-file": "r.sarif"}, 0, programs=counting)
        )
        self.assertEqual((calls.read_text().split(), self.server.asked), (["--help", "--format=github"], []))

    def test_it_compiles_when_asked(self):
        cargo = {"cargo": f'#!/bin/sh\necho "cargo $*"\nmkdir -p "$6/bin" && ln -s {GOLDPATH} "$6/bin/goldpath"\n'}
        log = self.act({"build": True}, 0, programs=cargo)
        self.assertIn("cargo install --locked --path crates/goldpath --root", log)
        self.assertIn("The gate passes", log)
        self.assertEqual(self.server.asked, [])

    def test_what_it_cannot_use_is_named(self):
        for inputs, variables, says in (
            ({}, {"RUNNER_ARCH": "ARM"}, f"No release has a binary for Linux on ARM. Instead, {ADD}"),
            ({"binary": "absent"}, {}, "absent cannot be run here"),
            ({"binary": GOLDPATH, "sha256": "0" * 64}, {}, "`binary` goes with none of"),
            ({"build": "yes"}, {}, "must be true or false"),
        ):
            self.assertIn(says, self.act(inputs, 1, variables=variables))
        self.assertEqual(self.server.asked, [])

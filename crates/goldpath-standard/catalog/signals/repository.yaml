format: 1
signals:
  readme:
    means: There is a README with content at the root, in .github or in docs.
    detect:
      about: a README at the root, in .github or in docs
      path: &readme "/{,.github/,.gitlab/,docs/}readme{,.en,-en,_en}{,.md,.markdown,.mdx,.rst,.txt,.adoc,.asciidoc,.org,.rdoc,.textile,.pod}"
      some-file:
        all:
          - text: \S
          - not:
              about: a generator's README as it comes
              text: >-
                (?x) \A\s*(\#.*\s+)* ( TODO:\ Give\ a\ short\ introduction | To\ make\ it\ easy\ for\ you\ to\ get\ started\ with\ GitLab
                | This\ (is\ a\ \S+\ project|project\ was)\ bootstrapped\ with | This\ template\ provides\ a\ minimal\ setup )
    examples:
      pass:
        - files: {ReadMe.rst: Shop}
        - files: {.github/README.md: "# Shop"}
        - files: {README.md: "# Shop\n\nIt sells tea.\n\nThis project was bootstrapped with Create React App."}
      fail:
        - files: {README.md: "# Introduction\nTODO: Give a short introduction"}
        - name: empty, or elsewhere
          files: {README.md: "\n", src/README.md: "# Sources"}

  license:
    means: A licence file with content is at the root, in .github, in docs or in a licences folder.
    detect:
      about: a LICENSE or COPYING file, or a LICENSES folder
      path:
        - "/{,.github/,docs/}{licen[sc]e,licen[sc]es,copying,unlicense}{,[-_.]*}"
        - "/*[-_.]licen[sc]e{,.md,.txt,.rst}"
        - "/{,a,l}gpl{,-,v,-v}[23]{,.0,.1}{,.md,.txt}"
        - "/{licen[sc]e,licen[sc]es}/*"
      except:
        about: code, and the licences of other people's work
        path: ["*.{cs,go,java,js,mjs,ts,py,rs,sh,json,toml,yml,yaml,xml,tpl}", "*{third,3rd,header,template}*"]
      text: \S
    examples:
      pass:
        - files: {Licence.txt: Permission is granted}
        - files: {LICENSE-APACHE: Apache License}
        - files: {LICENSES/MIT.txt: MIT License}
        - files:
            gpl-3.0.txt: 'The GNU General Public License'
      fail:
        - name: a dependency's licence, and code
          files: {lib/parser/LICENSE: MIT License, license.go: package shop, LICENSE-THIRD-PARTY: Others}

  contributingGuide:
    means: There is a contributing guide, or the README has a section on contributing or links to one.
    detect:
      any:
        - about: a CONTRIBUTING file at the root, in .github or in docs
          path:
            - "/{,.github/,.gitlab/,.gitea/,.forgejo/,docs/,doc/}{contributing,hacking}{,.md,.markdown,.mdx,.rst,.txt,.adoc,.asciidoc,.org}"
            - "/{,.github/}{contribut{e,ion},contributing[-_.]*,contribut{ion,or,ors}[-_]guid*,how?to?contribute}.{md,rst,adoc}"
            - "/{docs,doc,docsite,documentation,website,site,sites,www,wiki}/**/{,*[-_]}{contributing,contribute}.{md,mdx,rst,adoc}"
            - "/{apps/docs,apps/website,packages/docs,src/site,src/docs}/**/{contributing,contribute}{,/index}.{md,mdx,rst,adoc}"
            - "/{docs,doc,book,guide,manual}/**/{contribution,contributing,contribut{ing,ion,or,ors}[-_]guid*,how?to?contribute}.{md,mdx,rst,adoc}"
          some-file:
            all:
              - text: \S
              - &written
                not: {about: only a title or a placeholder, text: '(?i)\A\s*(#.*(\s+|\z))*(\W*(todo|tbd|wip|coming soon)\W*)?\z'}
        - about: a page for contributors that speaks of sending a change
          path:
            - "/{,.github/}contributions.{md,rst,adoc}"
            - "/{docs,doc,docsite,documentation,website,site,sites,www,book,guide}/**/{,*[-_]}contrib{,ute,uting,ution,utors}{,[-_]guid*}/*.{md,mdx,rst,adoc}"
          text: (?i)(pull|merge).request|(?-u:\b)((your|the|each) PR|PRs|a patch|patches)(?-u:\b)
        - about: a Contributing section in the README
          path: *readme
          some-file:
            all:
              - about: a heading on contributing
                text: (?i)^([#=]+ .{0,20}|\*\*|<h\d.*>.{0,12}|)contribut(ing|e)([ :?!*<].{0,20})?$|^##+ (.{0,30}(and|&) contributing(?-u:\b)|contributing (to|and|&|/) |community, discussion, contribution)|^#+ .{0,6}(参与贡献|如何贡献|贡献指南|贡献代码|贡献\s*$)
              - &how
                about: a word on how, before the next heading of that rank
                text: >-
                  (?xi) ^( \#\ .*(contribut|贡献).*\r?\n (([^\#\n]|\#\#).*\r?\n|\r?\n)*?
                  | (\#\#\ .*|=+\ .*|\*\*.*|<h\d.*|)(contribut|贡献).*\r?\n (([^\#\n]|\#\#\#).*\r?\n|\r?\n)*?
                  | \#\#\#.*(contribut|贡献).*\r?\n (([^\#\n]|\#\#\#\#).*\r?\n|\r?\n)*? )
                  ([^\#\n].*|\#\..*)? ( (pull|merge).request | (?-u:\b)(PRs?(?-u:\b)|fork|patch|branch|commit|issue|guid|test|clon|build|install|discuss)
                  | contribut(e|ing|or)(\]|/|\)|\.[a-z]) | develop\w*\W(doc|md|set|env) | 提交 )
              - not:
                  about: thanks in it, or only thanks and portraits below it
                  text: (?i)contribut(ing|e)\s+thanks? (you )?(goes )?to [^\n]*(\s*<[^\n]*)*\s*(\n#|\z)|^#+ .{0,6}thanks.{0,20} contribute\s*$
        - about: the steps to a pull request in the README
          path: *readme
          text: (?i)^(\W*(\d\W+)?fork (it|the|this)(?-u:\b).*\r?\n(.*\r?\n){0,12}?|\d\. .*push .*branch(.*\r?\n)?).*(?-u:\b)(open|create|submit|send) (a |an |your |new )*(pull request|PR(?-u:\b))
        - about: a Contributions section in the README that is more than a licence clause
          path: *readme
          some-file:
            all:
              - about: a heading on contributions
                text: (?i)^([#=]+ .{0,20}|\*\*|<h\d.*>.{0,12}|)contributions?([ :?!*<].{0,20})?$
              - *how
              - not:
                  about: the clause that puts contributions under the licence, right below it
                  text: (?i)contributions?(\W|</?\w+>)+unless\s+you\s+explicitly\s+state
        - about: a Contributing section in the docs
          path: ["/{docs,doc}/**/*{dev,particip,communit}*{,/*}.{md,mdx,rst,adoc}", "/{documentation,manual,develop*}.{md,rst,adoc}"]
          text: (?i)^#+ contribute$|^(#+ |=+ |)(contributing( (changes|code|guide\w*|to .*))?|how to contribute)$
        - about: a section on pull requests in the README
          path: *readme
          text: (?i)^(#+ .{0,40}(pull requests|get(ting)? involved|submitting (changes|patches|(a )?(pr|pull request)s?(?-u:\b))).{0,20}|.{0,40}(pull requests|get(ting)? involved)\r?\n[-=_~^]{4,})\r?$|^(#+ )?hacking\r?$(?s:.*)(pull|merge).request
        - about: a guide for developers that speaks of pull requests
          path: "/{,.github/,docs/,doc/,docs/source/,docs/src/,book/src/}{develop,developing,development,developer,developers,developer[-_]guide}{,/readme,/index}.{md,rst,adoc}"
          some-file:
            all:
              - about: a pull request to open
                text: (?i)(?-u:\b)(open|send|submit|creat|mak)\w* (a |an |your |the )?(pull request|merge request|PR(?-u:\b))|(pull request|PR)s? (to|will|can) be accepted
              - not: {about: a guide that starts with how to release, text: '(?i)\A\s*(# .*\s+)?#+ (how to |making a )?releas'}
        - about: advice to contributors in the README
          path: *readme
          text: >-
            (?xi) (if\ you(\ want|\ would\ like|'d\ like|\ wish)\ to\ contribute | when\ contributing) .* (pull\ request|issue|fork|\[[^\]]*guide)
            | (pull\ requests|PRs) .* \ welcome .* (an\ issue\ (first|before)|open\ issues|good\ first)
            | (patches|changes|contributions)\ (may|can|should)\ be\ (contributed|submitted|sent|made)\ .* (pull|merge)\ request
            | (send|open|submit|base|target|make|create)\ (all\ |your\ )?((pull|merge)\ requests|PRs)\ (to|against|on|at)\ .*branch
        - about: a link to a contributing guide in the README
          path: *readme
          some-file:
            all:
              - about: an address that ends in contributing
                text: (?i)https?://[^\s")]*/contribut(ing|e)(?-u:\b)[^/\s")]*(/[^/\s")]*)?/?([\s")>#]|$)
              - any:
                  - not: {about: a page for donations, text: '(?i)opencollective\.com/[^\s")]*contribute'}
                  - {about: a link to another page, text: '(?i)https?://[^\s")]*/contributing'}
    examples:
      pass:
        - files: {README.md: "1. Write the code\n2. Push your branch to create a pull request"}
        - files: {README.md: Please open pull requests against the `next` branch.}
        - files: {docs/contrib/code.md: Fork it and send a pull request.}
        - files: {DEVELOPING.md: "Both suites must pass for a PR to be accepted."}
        - files: {README.md: "## Contributing & developing on your own machine\n\nClone it and build it."}
        - files: {README.md: 'Want to help? <a href="https://example.org/docs/contribute">Start here</a>'}
        - files: {docs/Contributing.adoc: Send a patch.}
        - files: {README.md: Changes can be submitted as pull requests.}
        - files: {DEVELOPMENT.md: "# Development\n\nOpen a pull request.\n\n## Releases"}
        - files: {docs/contributing/code.md: Send a patch.}
        - files: {book/src/contributor-guide.md: Send a patch.}
        - files: {README.rst: "Bugs / Pull requests\n--------------------\n\nSee the community guide."}
        - files: {DOCUMENTATION.md: "## Contribute\n\nSend a patch."}
        - files: {DEVELOPMENT.md: "Run the tests, then open a pull request."}
        - files: {website/src/docs/contributing.md: Send a patch.}
        - files: {docs/devguide/setup.rst: "Contributing Changes\n====================\n"}
        - files: {README.md: "<h2 align=center>Contributing</h2>\n\nSend a patch."}
        - files: {README.md: "# Contributing\r\n\r\n## Steps\r\n\r\nWork on a branch.\r\n"}
        - files: {README.rst: "Contributing\n============\n\nSend a patch."}
        - files: {README.md: "Pull requests are welcome. Open an issue first for a large one."}
        - files: {README.md: "If you want to contribute, pick an issue first."}
        - files: {README.md: "# Shop\n\n## How to contribute\n\nOpen a pull request."}
        - files: {README.md: "## Contributions\n\nOpen a pull request."}
        - files:
            README.md: 'If you want to contribute, begin with the [guide for developers].'
        - files:
            book/src/developers/readme.md: 'Then open a pull request.'
        - files:
            README.md: "## Reporting issues and contributing\n\nSend a patch."
        - files:
            README.md: |
              1. Fork the repository
              2. Commit your change
              3. Open a pull request
        - files: {README.rst: "Hacking\n-------\n\nKeep each merge request small."}
        - files: {README.rst: "Contribute\n----------\n\n#. Open an issue."}
      fail:
        - {name: the steps of a release, files: {DEVELOPMENT.md: "# Development\n\n## Releasing\n\nTag it and open a PR."}}
        - name: a folder of set-up pages
          files: {docs/contributing/setup.md: Start the server with make., docs/contributing/links.md: Add yours with a PR.}
        - name: an agreement, and a list of people
          files: {CONTRIBUTOR_LICENSE_AGREEMENT.md: You grant us a licence., CONTRIBUTIONS.md: Ann wrote the parser.}
        - files: {CONTRIBUTING.md: "# Contributing\n"}
        - files: {CONTRIBUTING.md: "# Contributing\r\n\r\nComing soon.\r\n"}
        - name: an invitation, and no way
          files: {README.md: "## Contributing\n\nAll help is welcome.\n\n## Tests\n\nRun the tests with make.\n"}
        - name: donations
          files: {README.md: "## Contribute\n\nBuy us a coffee.\n"}
        - files: {README.md: "Become a [backer](https://opencollective.com/shop/contribute)."}
        - files: {README.md: "## Contributing\n\nThanks to all of you:\n\n<img src=people.svg>\n\n## License\n"}
        - files: {README.md: "## License\n\n### Contribution\n\nUnless you explicitly state otherwise, it is ours too."}
        - files:
            README.md: "# Shop\n\n## Contributors\n"
            tools/lint/CONTRIBUTING.md: Send a patch.
        - name: a page on something else, far inside another project's guide
          files: {README.md: 'Set up [the database](https://example.org/contributing/handbook/postgres/).'}
        - files:
            README.md: |
              ## Contributing

              ## Licence
              MIT

  securityPolicy:
    means: There is a security policy, or the docs or the issue templates say how to report a vulnerability.
    detect:
      any:
        - about: a SECURITY file at the root, in .github or in docs
          some-file:
            all:
              - any:
                  - about: a private route, or a link to one
                    path: "/{,.github/,.gitlab/}security{,.md,.markdown,.rst,.txt,.adoc}"
                    text: (?i)@|e-?mail|privat|contact|advisor|disclos.*(https?://|\]\()|https?://\S*disclos|reach out|security tab|(?-u:\b)not(?-u:\b).*(?-u:\b)(public|issue)|\[at\]|\]\([^h#]|邮|联系
                  - about: any other advice than to use the public issues
                    path: "/{,.github/,.gitlab/}security{,.md,.markdown,.rst,.txt,.adoc}"
                    all:
                      - text: \S
                      - any:
                          - not: {about: a list of supported versions, text: (?i)supported versions}
                          - {about: a link or a word on reporting, text: '(?i)https?://\S*(secur|vuln|bounty|bugcrowd|hackerone)|(?-u:\b)report'}
                      - not:
                          about: advice to open an issue
                          text: (?i)(?-u:\b)(open|create|file|raise|submit) (an?|a new) (github )?\[?issue|(?-u:\b)as (an|a github) issue|/issues(?-u:\b)|github issues|issue tracker
                  - about: a word on reporting, since a manual has chapters of this name too
                    path: "/{docs,doc}/security{,/index,/policy,/readme,-policy}{,.md,.markdown,.rst,.txt,.adoc}"
                    text: >-
                      (?xi) (?-u:\b)(report|disclos)[a-z]*\ ([a-z]+\ ){0,4}(vulnerabilit|security\ (issue|bug|problem|flaw|concern))
                      | (vulnerabilit|security\ (issue|bug|problem|flaw|concern)).*(?-u:\b)(report|disclos) | (responsible|coordinated)\ disclosure | security@
              # A note of a line or two may say it in any words.
              - not:
                  about: six lines or more, with no word on reporting or no channel for it
                  some-file:
                    all:
                      - {about: six lines of text, text: '\A\s*(\S.*\r?\n\s*){5}\S'}
                      - any:
                          - not:
                              about: a word on reporting, since the file may only describe a design
                              text: (?i)report|vulnerab|disclos|(?-u:\b)contact|security (issue|bug|problem|concern|polic)|[a-z0-9]@[a-z]|[^\x00-\u024f\u2000-\u2bff\U0001f000-\U0001ffff\ufe0f]{4}|melde|signale
                          - not:
                              about: an address, a link or a channel to report through
                              text: (?i)@|\Wat\W.*\Wdot\W|\[at\]|https?://|www\.|\]\(|mail|privat|advisor|security["*]* tab|contact (us|me|the|a)(?-u:\b)|reach out|direct message|report a vulnerability["*”]|[^\x00-\u024f\u2000-\u2bff\U0001f000-\U0001ffff\ufe0f]{4}
              - *written
              - not: {about: GitHub's template as it comes, path: security.md, text: ^Use this section to tell people how to report}
        - about: a section on reporting vulnerabilities in the README or contributing guide
          path: &guides [*readme, "/{,.github/,docs/}contributing{,.md,.rst,.adoc}"]
          text: (?i)^[#=]+ (.*(?-u:\b)report(ing)? ((an?|the|of|any|new|potential|possible|suspected|(bug|issue|problem)s?,?|and|or|&|/) ?)*(vulnerab|security)|.*(vulnerab|security).*(reporting|disclos)|\W*(security (policy|issues?|contact|vulnerabilities)|responsible disclosure))
        - about: a section on reporting vulnerabilities in the README or contributing guide
          path: *guides
          # A heading that is underlined.
          text: (?i)^(report.*(vulnerab|security)|security (policy|issues?|contact|vulnerabilities)|responsible disclosure).*\r?\n[-=~^]{3,}
        - about: a page for reporting vulnerabilities in the README or contributing guide
          path: *guides
          text: >-
            (?xi) (report|disclos|discover|found|find) [^.\n]* (vulnerabilit|security[\s-](issue|bug|problem|flaw|concern))
            .* (\r?\n.+)? (https?://[^\s)]*(security|vulnerab|disclos|bounty|bugcrowd|msrc)[^\s)]*(\)|\s|$) | privately)
        - about: a private route for security issues in the README or contributing guide
          path: *guides
          text: >-
            (?xi) ^\#+\ \W*security\s*\n (\s*[^\#\s].*\r?\n){0,2}? .* (?-u:\b)(report|e-?mail|write|contact|send)(?-u:\b) .* [a-z0-9]@[a-z][a-z0-9.-]*\.[a-z]{2}
            | (security\ (issues|bugs|problems)|vulnerabilities)\ (should|must|can)\ be\ (reported|sent|disclosed) .* ([a-z0-9]@[a-z]|privately)
            | (?-u:\b)(use|using|via|through) .{0,30} private\ vulnerability\ reporting
            | \[[^\]\n]*((responsible|vulnerability|security)\ disclosure|report\ a\ (security|vulnerab))[^\]\n]*\]\(http
        - about: a link to a security policy in the README or contributing guide
          path: *guides
          # A security.md deeper in a repository is a chapter of its manual.
          text: (?i)https?://\S*(/security/(policy|advisories/new)|tab=security-ov-file|/(blob|tree|raw|branch)/[^/\s]+/(\.github/)?security\.md)
        - about: a contact in security.txt, SECURITY_CONTACTS or Security Insights
          path: ["**/.well-known/security.txt", "/{,.github/}security{.txt,_contacts,-insights.yml,-insights.yaml}"]
          role: product
          text: '(?i)^Contact: *(mailto|https):|^#.*https://\S*/security|^\s+(accepts-vulnerability-reports|reports-accepted): true'
        - about: a contact for vulnerabilities in the issue templates
          path: /.github/ISSUE_TEMPLATE/config.{yml,yaml}
          query: ["$.contact_links[*].name", "$.contact_links[*].url"]
          # The word may also be part of a product's name.
          matches: (?i)vulnerab|^\W*security\W*$|security (issue|bug|problem|flaw|concern|contact|report|polic|advisor|disclos)|report.* security|[/:]security([/@.#]|$)
        - about: a private contact for vulnerabilities in the docs
          path: ["/{,.github/,.github/ISSUE_TEMPLATE/}*.{md,rst,adoc}", /.github/ISSUE_TEMPLATE/*, "/{docs,doc,documentation,website,site}/**/*.{md,mdx,rst,adoc}"]
          except: {about: news, path: "**/*{change,release,history,news,blog,post,notice,third}*{,/**}"}
          text: >-
            (?xi) (?-u:\b)(report|disclos|discover|found|find|for\s) [^.]* (vulnerabilit|security[\s-](related\s)?(issue|bug|problem|flaw|concern))
            .* (\r?\n.+){0,2} ( [a-z0-9]@[a-z][a-z0-9.-]*\.[a-z]{2} | /security/advisories/new | hackerone\.com/[a-z0-9_-]+/?[\s)>] | tidelift\.com/security )
    examples:
      pass:
        - files: {.github/security.md: Write to security@example.com.}
        - files: {CONTRIBUTING.md: "- For security issues, email team@example.com."}
        - files: {SECURITY.md: "See https://example.org/policy."}
        - files: {SECURITY.md: Schreiben Sie uns.}
        - files: {SECURITY.md: "# Reporting\n\nDescribe:\n\n- the flaw\n- the version\n- the steps\n- the harm\n\nSend it to guard@example.com.\n"}
        - files: {README.md: "If you find a security issue, use [our form](https://example.org/vulnerability-reporting)."}
        - files: {README.rst: "Security contact information\n----------------------------\n\nUse the form."}
        - files: {README.md: "### Security Issues\n\nWrite to us."}
        - files: {README.md: "## Reporting security issues\n\nWrite to us."}
        - files: {doc/participating.rst: "If you discover a possible\nsecurity problem, do not open an issue\nbut write to ann@example.org."}
        - files: {.github/ISSUE_TEMPLATE/config.yml: "contact_links: [{name: Security issue, url: 'https://example.org/report'}]"}
        - files: {README.md: "See our [policy](https://example.org/shop/security/policy)."}
        - files:
            README.md: |
              ## Security

              Write to guard@example.com, and open no issue.
        - files:
            README.md: 'Security issues should be reported to guard@example.com.'
        - files: {README.md: "We follow [responsible disclosure](https://example.org/flaws)."}
        - files: {README.md: "See [the policy](https://example.org/acme/.github/blob/main/SECURITY.md)."}
        - files: {web/static/.well-known/security.txt: "Contact: https://example.org/report"}
        - files: {SECURITY_CONTACTS: "# Follow https://example.org/security/\nann"}
        - files: {SECURITY-INSIGHTS.yml: "vulnerability-reporting:\n  accepts-vulnerability-reports: true"}
        - files: {docs/security.md: Report any suspected vulnerability to guard@example.com.}
      fail:
        - name: a product's features and its name
          files:
            README.md: "## Security reports\n\nSee [the chapter](https://example.org/acme/shop/blob/main/docs/security.md)."
            docs/security.md: Browsers report breaches of the Content Security Policy to /csp.
            .github/ISSUE_TEMPLATE/config.yml: "contact_links: [{name: Questions, url: 'https://example.org/acme/shop-security/discussions'}]"
        - files: {README.md: "## Content Security Policy\n", docs/security.md: How to configure TLS.}
        - files: {SECURITY.md: "## Reporting a Vulnerability\n\nUse this section to tell people how to report a vulnerability.\n"}
        - files: {SECURITY.md: "To report a vulnerability, open an issue at https://example.org/shop/issues."}
        - files: {SECURITY.md: "# Security policy\n\nTODO\n"}
        - files: {SECURITY.md: "## Supported versions\n\nOnly 2.x gets fixes.\n"}
        - name: what to report, and not where
          files: {SECURITY.md: "# Reporting\n\nDescribe:\n\n- the flaw\n- the version\n- the steps\n- the harm\n\nWe will contact you.\n"}
        - name: a design
          files: {SECURITY.md: "# Design\n\n## Vaults\n\nThey use AES.\n\n## Email\n\nEach email is sealed with a private key.\nSee https://example.org/aes.\n"}
        - files: {CHANGELOG.md: "Fix for a vulnerability, thanks to ann@example.org."}
        - name: a chapter of the manual
          files: {docs/guide/security.md: How to configure TLS.}
        - files:
            SECURITY.md: 'We value responsible disclosure. Describe the flaw as an issue.'
        - files:
            README.md: |
              ## Security

              The first account is admin@example.com.
        - files: {SECURITY.md: "## Supported versions\n\nSee https://example.org/releases."}
        - files: {README.md: "# Scanner\n## Reporting only fixable vulnerabilities\nPass --fixable."}

  ciRunsTests:
    means: CI runs tests on a push, a pull request or a merge queue, and they can fail it.
    detect:
      all:
        - about: a test command that can fail a push or pull request in CI
          runs: test
        - not:
            not:
              any:
                - {about: a test file, role: test}
                - not:
                    about: a runner that succeeds where it finds no test
                    any:
                      - all: [{language: [java, kotlin, csharp], role: product}, {runs: {purpose: test, tool: [mvn, gradle, dotnet]}}]
                      - all: [{runs: {purpose: test, with: --passWithNoTests}}, {not: {runs: {purpose: test, without: --passWithNoTests}}}]
    examples:
      pass:
        - name: through a matrix, a package script and a pre-script
          files:
            .github/workflows/ci.yaml: |
              on: [push]
              jobs:
                check:
                  strategy: {matrix: {task: [lint, verify]}}
                  steps:
                    - run: pnpm run ${{ matrix.task }}
            package.json: '{"scripts": {"lint": "eslint .", "preverify": "vitest run", "verify": "true"}}'
        - name: through a called workflow, a local action and a Makefile
          files:
            .github/workflows/ci.yml: "{on: push, jobs: {all: {uses: ./.github/workflows/shared.yml}}}"
            .github/workflows/shared.yml: "{on: workflow_call, jobs: {a: {steps: [{uses: ./.github/actions/check}]}}}"
            .github/actions/check/action.yml: "runs: {using: composite, steps: [{run: make ci, shell: bash}]}"
            Makefile: "GO ?= go\nci: unit\nunit:\n\t@$(GO) test ./...\n"
        - name: a GitLab job that extends an included template
          files:
            .gitlab-ci.yml: "{include: [{local: /ci/*.yml}], unit: {extends: .python}}"
            ci/python.yml: ".python: {script: [tox]}"
            tox.ini: "[testenv]\ndeps = pytest\ncommands =\n    pytest {posargs}\n"
        - name: an Azure task in a template
          files:
            azure-pipelines.yml: "steps: [{template: eng/test.yml}]"
            eng/test.yml: "steps: [{task: DotNetCoreCLI@2, inputs: {command: test}}]"
        - files: {ci/build.Jenkinsfile: "node { sh 'pytest' }"}
        - files: {Jenkinsfile: "pipeline { stages { stage('a') { steps {\n  sh './mvnw -B verify'\n} } } }"}
        - name: a command that overrides the skipTests of pom.xml
          files:
            .gitlab-ci.yml: "a: {script: [mvn verify -DskipTests=false]}"
            pom.xml: &skips <project><properties><skipTests>true</skipTests></properties></project>
        - name: options for every run that override it
          files:
            .gitlab-ci.yml: "a: {script: [mvn verify]}"
            .mvn/maven.config: "-T 1C\n# -fn\n-DskipTests=false\n"
            pom.xml: *skips
        - name: a module that overrides it
          files:
            .gitlab-ci.yml: &maven "a: {script: [mvn verify]}"
            pom.xml: *skips
            api/pom.xml: <project><properties><skipTests>false</skipTests></properties></project>
        - name: an Nx list of targets
          files:
            .gitlab-ci.yml: 'a: {script: ["nx run-many --targets=unit,build"]}'
            package.json: '{"scripts": {"unit": "vitest run"}}'
        - name: a checkout in another folder
          files:
            .github/workflows/ci.yml: "{on: push, jobs: {a: {steps: [{run: make test, working-directory: '${{ env.GOPATH }}/shop'}]}}}"
            Makefile: "test:\n\tgo test ./...\n"
        - name: a test service in a container
          files:
            .circleci/config.yml: "jobs: {build: {steps: [{run: {command: docker compose run --rm tests}}]}}"
            compose.yaml: "services: {tests: {command: [pytest, -q]}}"
        - files: {.gitlab-ci.yml: &lenient "a: {script: [jest --passWithNoTests]}", cart.test.js: ""}
        - files: {.gitlab-ci.yml: "a: {script: [vitest run --passWithNoTests, cargo test]}"}
      fail:
        - files: {.gitlab-ci.yml: *lenient, cart.js: ""}
        - name: a build with no test to run
          files: {.gitlab-ci.yml: *maven, src/main/java/Shop.java: "class Shop {}"}
        - name: a script that nothing calls
          files: {.ci/run: "#!/bin/sh\ngo test ./..."}
        - files: {.gitlab-ci.yml: *maven, pom.xml: *skips}
        - files: {.gitlab-ci.yml: *maven, pom.xml: <project/>, .mvn/maven.config: "-B -Dmaven.test.failure.ignore=true\r\n"}
        - name: Surefire is told to ignore failures
          files:
            .gitlab-ci.yml: *maven
            pom.xml: |
              <project><build><plugins><plugin>
                <artifactId>maven-surefire-plugin</artifactId><configuration><testFailureIgnore>true</testFailureIgnore></configuration>
              </plugin></plugins></build></project>
        - name: a failure that is swallowed
          files: {.gitlab-ci.yml: "a: {script: [pytest || true]}"}
        - name: names, comments, messages, installs and disabled steps
          files:
            .github/workflows/test.yml: |
              name: cargo test
              on: push
              jobs:
                test:
                  steps:
                    - run: |
                        # cargo test
                        echo "next: cargo test; pytest"
                        pip install pytest
                        mvn package -DskipTests
                    - run: cargo test
                      if: false
        - name: a workflow that nothing calls, and a template that nothing extends
          files:
            .github/workflows/shared.yml: "{on: workflow_call, jobs: {a: {steps: [{run: go test ./...}]}}}"
            .gitlab-ci.yml: ".unit: {script: [go test ./...]}"
        - name: the script of a package that the filter leaves out
          files:
            .gitlab-ci.yml: "a: {script: [pnpm --filter docs check]}"
            docs/package.json: '{"name": "docs", "scripts": {"check": "vale ."}}'
            app/package.json: '{"name": "app", "scripts": {"check": "vitest run"}}'
        - name: a test script that tests nothing
          files:
            .github/workflows/ci.yml: "{on: push, jobs: {a: {steps: [{run: npm test}]}}}"
            package.json: '{"scripts": {"test": "echo none yet"}}'

  codeScanning:
    means: CI runs a security scanner on the code. Uploading a result is not a scan.
    detect:
      about: CodeQL, Semgrep or another security scanner in CI
      any:
        - runs: {purpose: scan, ecosystem: [cargo, go, gradle, maven, npm, nuget], without: database analyze, counts: regularly}
        # In a project in Go or Rust, Python is the scripts.
        - all:
            - runs: {purpose: scan, ecosystem: pypi, without: database analyze, counts: regularly}
            - not: {main-language: [go, rust]}
        - all:
            - runs: {tool: codeql, purpose: scan, counts: regularly}
            # CodeQL's language `actions` is the workflows, and none of the code.
            - any:
                - runs: {tool: codeql, with: database init, without: --language=actions, counts: regularly}
                - not: {runs: {tool: codeql, with: database init --language=actions, counts: regularly}}
            - not:
                about: CodeQL on the scripts and the website of a project in Go or Rust
                all:
                  - main-language: [go, rust]
                  - runs: {tool: codeql, with: database init, counts: regularly}
                  - not:
                      runs:
                        tool: codeql
                        with: database init
                        without: --language=actions|--language=javascript|--language=typescript|--language=javascript-typescript|--language=python
                        counts: regularly
        - signal: goCiGosec
        - signal: springCiFindSecBugs
        - signal: lintsForSecurity
    examples:
      pass:
        - files:
            .gitlab-ci.yml: "a: {script: [golangci-lint run]}"
            .golangci.yml: "linters: {enable: [gosec]}"
        - files:
            .github/workflows/scan.yml: "{on: push, jobs: {a: {steps: [{uses: github/codeql-action/analyze@v4}]}}}"
        - files: {.gitlab-ci.yml: "include: [{template: Jobs/SAST.gitlab-ci.yml}]"}
        - files: {.gitlab-ci.yml: &bandit "a: {script: [bandit -r .]}", shop/app.py: pass}
        - files: {.github/workflows/scan.yml: "{on: push, jobs: {a: {uses: acme/ci/.github/workflows/veracode_scan.yml@v1}}}"}
        - files: {.gitlab-ci.yml: "a: {script: [docker run --rm sonarsource/sonar-scanner-cli]}"}
        - files: {.gitlab-ci.yml: "a: {script: [cx scan create -s .]}"}
      fail:
        - name: Bandit on the scripts alone
          files: {.gitlab-ci.yml: *bandit, src/main.rs: "fn main() {}", src/lib.rs: "", tools/bump.py: pass}
        - name: a scanner maker's checks of infrastructure and dependencies
          files:
            .github/workflows/scan.yml: |
              on: push
              jobs:
                a: {steps: [uses: checkmarx/kics-github-action@v2, uses: veracode/veracode-sca@v2]}
                b: {uses: acme/ci/.github/workflows/codeql_actions.yml@v1}
        - name: shared workflows for other work
          files:
            .github/workflows/ci.yml: |
              on: push
              jobs:
                a: {uses: acme/ci/.github/workflows/sign-off.yml@v1}
                c: {uses: acme/ci/.github/workflows/npm-audit.yml@v1}
        - name: CodeQL on the workflows alone
          files:
            .github/workflows/codeql.yml: |
              on: push
              jobs:
                a:
                  steps:
                    - {uses: github/codeql-action/init@v4, with: {languages: actions}}
                    - uses: github/codeql-action/analyze@v4
        - name: CodeQL on the website alone
          files:
            src/main.rs: fn main() {}
            .gitlab-ci.yml: "a: {script: [codeql database init --language=javascript, codeql database analyze]}"
        - name: only an upload
          files:
            .github/workflows/codeql.yml: "{on: push, jobs: {a: {steps: [{uses: github/codeql-action/upload-sarif@v4}]}}}"

  githubWorkflows:
    means: There is a GitHub Actions workflow.
    detect:
      about: a GitHub Actions workflow
      path: &workflows /.github/workflows/*.{yml,yaml}
    examples:
      pass:
        - files: {.github/workflows/ci.yaml: "on: push"}
      fail:
        - files: {template/.github/workflows/ci.yml: "on: push"}

  actionWorkflows:
    means: There is a workflow for GitHub, Gitea or Forgejo Actions.
    detect:
      about: a workflow for GitHub, Gitea or Forgejo Actions
      path: /.{github,gitea,forgejo}/workflows/*.{yml,yaml}
    examples:
      pass:
        - files: {.github/workflows/ci.yaml: "on: push"}
        - files: {.forgejo/workflows/ci.yml: "on: push"}
      fail:
        - files: {template/.gitea/workflows/ci.yml: "on: push"}

  actionsPinned:
    means: Every action and reusable workflow from elsewhere is named by a commit SHA or an image digest.
    detect:
      not:
        about: an action that is named by a tag or a branch
        action: &elsewhere ^[^.$]
        progress: {says: actions are not pinned, of: {about: an action from elsewhere, action: *elsewhere}}
        # The SLSA generators refuse to run unless they are named by a tag.
        unless: '@[0-9a-fA-F]{40}$|@sha256:[0-9a-f]{64}$|^slsa-framework/slsa-github-generator/'
    examples:
      pass:
        - files:
            .github/workflows/ci.yml: |
              jobs:
                a:
                  steps:
                    # - uses: actions/cache@v4
                    - uses: ./tools/setup
                    - uses: actions/checkout@0123456789abcdef0123456789abcdef01234567 # v5
                    - run: 'echo "uses: a/b@v1"'
        - files:
            go.mod: 'module github.com/acme/tool'
            action.yml: 'runs: {using: docker, image: Dockerfile}'
            .github/workflows/ci.yml: |
              on: push
              jobs:
                a:
                  steps:
                    - uses: acme/tool@main
      fail:
        - files: {.github/workflows/ci.yaml: "jobs: {a: {uses: org/ci/.github/workflows/test.yml@main}}"}
        - files: {.github/actions/setup/action.yml: "runs: {steps: [{uses: actions/setup-go@0123abc}]}"}
        - files: {.forgejo/workflows/ci.yml: "jobs: {a: {steps: [uses: 'https://example.org/actions/checkout@v4']}}"}
        - files:
            .github/workflows/ci.yml: |
              on: push
              jobs:
                a:
                  steps:
                    - run: make
            .trunk/setup-ci/action.yaml: 'runs: {using: composite, steps: [{uses: actions/setup-node@v6}]}'

  tokenPermissionsLimited:
    means: Every GitHub workflow that starts by itself sets permissions, at its top or on each job, and none is write-all.
    detect:
      path: *workflows
      not:
        any:
          - about: write-all permissions
            query: [$.permissions, $.jobs.*.permissions]
            matches: ^write-all$
          - about: a job with no permissions of its own or its workflow's
            progress: {says: jobs have no permissions set, of: {query: $.jobs.*}}
            # A workflow that is only ever called gets its caller's token.
            query: >-
              $.jobs[?!@.permissions && !$.permissions && $.on != 'workflow_call' &&
              !(length($.on) == 1 && ($.on.workflow_call || $.on[0] == 'workflow_call'))]
    examples:
      pass:
        - files:
            .github/workflows/a.yml: "{on: push, permissions: {}, jobs: {a: {}}}"
            .github/workflows/b.yml: "{on: push, jobs: {b: {permissions: {contents: read}}}}"
            .github/workflows/c.yml: "{on: workflow_call, jobs: {c: {}}}"
            .github/workflows/d.yml: "{on: {workflow_call: {inputs: {}}}, jobs: {d: {}}}"
      fail:
        - files: {.github/workflows/a.yml: "{on: push, jobs: {a: {permissions: read-all}, b: {}}}"}
        - files: {.github/workflows/a.yml: "{on: {push: null, workflow_call: null}, jobs: {a: {}}}"}
        - files: {.github/workflows/a.yml: "{on: push, permissions: write-all, jobs: {a: {}}}"}

  containerBuilds:
    means: An image is built outside tests, examples and development. One that is named for development counts if CI pushes it.
    detect:
      about: a Dockerfile
      role: product
      except:
        - &aside {about: samples, role: sample}
        - &suites {about: test suites and development containers, path: ["**/{tests[-_]*,*[-_]tests,{integration,e2e,load,smoke,acceptance}[-_]test}/**", "*devcontainer*"]}
        - &setups {about: containers for development and browser tests, folder: '/(\.devcontainer|\.codesandbox|\.gitpod|testing|([^/]*-)?(e2e|playwright|cypress)(-[^/]*)?)/'}
      any:
        - path: &dockerfiles ["{docker,container}file*", "*[-_.]{docker,container}file"]
          any:
            - except: &for-development
                about: files named for development
                path: "{,*[-_.]}{dev,devel,developer,development,local,debug,gitpod,tilt,bench,benchmark}{,[-_.]*}"
            - &pushed {about: CI pushes its image, image-pushed: true}
        - {about: a base image for a build with no Dockerfile, image: ., as-written: true, image-source: builder}
        - &published-by-dotnet
          about: an image that the .NET SDK builds in CI
          # As text, since a workflow from elsewhere would leave every repository's images in doubt.
          path: ["/.{github,azure,pipelines}/**/*.{yml,yaml}", "/{.gitlab-ci,azure-pipelines*}.yml"]
          text: '^[^#\n]*[-/](t:PublishContainer|p:PublishProfile=DefaultContainer)\b'
        - &built-by-earthly {about: an image that Earthly pushes, path: Earthfile, text: '^\s*SAVE IMAGE .*--push'}
        - &built-by-dagger
          about: an image that Dagger builds
          path: &dagger "/{dagger,.dagger,ci}/**/*.{go,py,ts}"
          text: '^[^/#\n]*\b[Ww]ith_?[Ee]ntrypoint\('
    examples:
      pass:
        - {name: the .NET SDK, files: {.github/workflows/ci.yml: "on: push\njobs: {a: {steps: [{run: dotnet publish /t:PublishContainer}]}}"}}
        - files: {deploy/api.Dockerfile: FROM scratch}
        - files: &released-dev
            Dockerfile.dev: FROM debian:13
            .gitlab-ci.yml: "a: {script: [docker buildx build -f Dockerfile.dev -t acme/shop --push .]}"
        - files: {.ko.yaml: "defaultBaseImage: cgr.dev/chainguard/static"}
      fail:
        - files: {.devcontainer/Dockerfile: FROM debian}
        - files: {docker/Dockerfile.mail.dev: FROM debian, dev.Dockerfile: FROM debian}
        - files: {docker/bench.Dockerfile: FROM debian}

  containerImagesPinned:
    means: Every image that a product's Dockerfile, or its build without one, pulls is named by a digest.
    detect:
      not:
        about: a base image with no digest
        role: product
        except: [*aside, *suites, *setups]
        any:
          - about: a base image with no digest
            except: *for-development
            # A variable may hold a digest too, unless it is named for a version or stands inside the name or tag.
            image: &tagged (^|/)[^/$]*$|:[^/]*\$\{?\w*(?i:version)|\$[^/]*[-:][a-z0-9.]+$
            as-written: true
            image-source: &built [dockerfile, builder]
            progress: {says: base images are not pinned, of: {about: a base image, image: ., as-written: true, image-source: *built}}
            unless: &digest '@sha256:[0-9a-f]{64}$|@(sha256:)?\$'
          - all:
              - *published-by-dotnet
              - not: {about: a base image of its own choice, path: "*.{csproj,props,targets,pubxml,yml,yaml}", text: ContainerBaseImage}
          - path: Earthfile
            some-file:
              all:
                - not: {not: *built-by-earthly}
                - {about: a base image with no digest, text: '^\s*FROM +(--\S+ +)*[a-z0-9./_-]+:[\w.-]+\s*$'}
          - path: *dagger
            some-file:
              all:
                - not: {not: *built-by-dagger}
                - {about: a base image with no digest, text: '^[^/#\n]*\b(From|from_?)\("[a-z0-9./_-]+(:[\w.-]+)?"\)'}
          - path: *dockerfiles
            all:
              - <<: *for-development
                some-file:
                  all:
                    - not: {not: *pushed}
                    - {about: a base image with no digest, image: *tagged, as-written: true, image-source: *built, unless: *digest}
    examples:
      pass:
        - files: {dagger/main.go: 'dag.Container().From("golang:1").WithExec([]string{"go", "test"})'}
        - name: stages, scratch, an argument's default and a here-document
          files:
            Dockerfile: |
              ARG BASE=debian:13@sha256:0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef
              from --platform=$BUILDPLATFORM \
                ${BASE} as Build
              RUN python3 <<EOF
              from os import path
              EOF
              FROM build AS test
              FROM scratch
              COPY --from=build /app /app
        - files: {Dockerfile: "ARG SUM\nFROM debian:13@sha256:${SUM}"}
        - files: {Dockerfile: FROM scratch, Dockerfile.dev: FROM debian:13}
      fail:
        - files: {dagger/main.go: 'dag.Container().From("alpine:3").WithEntrypoint([]string{"shop"})'}
        - {name: the default base of the .NET SDK, files: {.github/workflows/ci.yml: "on: push\njobs: {a: {steps: [{run: dotnet publish /t:PublishContainer}]}}"}}
        - name: a base that CI gives in place of a default that is none
          files:
            Dockerfile: "ARG BASE=unset\nFROM ${BASE}"
            .gitlab-ci.yml: "a: {script: [docker build --build-arg BASE=alpine:3.23 .]}"
        - files: *released-dev
        - files: {Dockerfile: "ARG PY_VERSION\nFROM python:$PY_VERSION"}
        - files: {Containerfile: "ARG TAG=22\nFROM node:$TAG AS node"}
        - name: Jib, with the image in a property
          files:
            pom.xml: |
              <project><properties><base>eclipse-temurin:25-jre</base></properties>
              <build><plugins><plugin><artifactId>jib-maven-plugin</artifactId>
              <configuration><from><image>${base}</image></from></configuration></plugin></plugins></build></project>
        - files: {build.gradle.kts: "jib {\n  from {\n    image = \"eclipse-temurin:25\"\n  }\n}"}
        - files: {build.gradle: "bootBuildImage {\n  builder = 'paketobuildpacks/builder-noble-java-tiny'\n}"}
        - files: {.ko.yaml: "defaultBaseImage: cgr.dev/chainguard/static:latest"}
        - files: {Api.csproj: "<Project><PropertyGroup><ContainerBaseImage>aspnet:10.0</ContainerBaseImage></PropertyGroup></Project>"}
        - files: {Earthfile: "FROM alpine:3.22\nimage:\n  SAVE IMAGE --push shop"}

  dependencyUpdates:
    means: Dependabot, Renovate or a similar bot is switched on and has something to update.
    detect:
      about: a configuration for Dependabot or Renovate
      any:
        - update-bot: true
        - path: ["/{,.github/,.config/}.scala-steward.conf", /.depfu.yml, "/.{gitlab,azuredevops}/dependabot.{yml,yaml}"]
        - path: /.pyup.yml
          all:
            - {about: a configuration for PyUp, text: \S}
            - not: {about: updates switched off, query: $.update, matches: (?i)^(false|no|off)$}
        - all:
            - {about: Renovate as an action or a shared workflow, action: (?i)renovate}
            - not:
                about: a configuration that Renovate would find
                path: /{,.github/,.gitlab/,.gitea/,.forgejo/}{renovate.json*,.renovaterc*}
    examples:
      pass:
        - files: {.github/dependabot.yaml: "updates: [{package-ecosystem: npm, directory: /}]"}
        - files: {package.json: '{"renovate": {}}'}
        - files: {.pyup.yml: "schedule: every week"}
        - files:
            .github/workflows/update.yml: |
              on: {schedule: [{cron: 0 0 * * 1}]}
              jobs: {a: {steps: [{run: 'mvn versions:update-properties'}, {run: gh pr create --fill}]}}
        - name: through a Makefile
          files:
            .github/workflows/update.yml: |
              on: {schedule: [{cron: 0 0 * * 1}]}
              jobs: {a: {steps: [{run: make update}, {uses: peter-evans/create-pull-request@v7}]}}
            Makefile: "update:\n\tgo get -u ./...\n"
        - files: {.github/renovate.json5: "{extends: ['config:recommended'],}"}
      fail:
        - {name: no such interval, files: {.github/dependabot.yml: "updates: [{package-ecosystem: npm, directory: /, schedule: {interval: biweekly}}]"}}
        - files: {docs/dependabot.yml: "updates: [{package-ecosystem: npm, directory: /}]"}
        - files: {.github/dependabot.yml: "{version: 2, updates: []}"}
        - files: {.github/dependabot.yml: "updates: [{package-ecosystem: '', directory: /}]"}
        - files: {.github/dependabot.yml: "updates: [{package-ecosystem: npm, directory: /moved}]"}
        - files: {.github/dependabot.yml: "updates: [{package-ecosystem: npm, open-pull-requests-limit: 0}]"}
        - files: {renovate.json: '{"enabled": false}'}
        - files: {.pyup.yml: "update: False"}
        - files: {renovate.json: '{"packageRules": [{"matchPackageNames": ["*"], "enabled": false}]}'}
        - name: an update of one package
          files:
            .github/workflows/browsers.yml: |
              on: {schedule: [{cron: 0 0 * * 1}]}
              jobs: {a: {steps: [{run: npm update caniuse-lite}, {uses: peter-evans/create-pull-request@v7}]}}
        - name: a test against the newest versions
          files:
            .github/workflows/newest.yml: |
              on: {schedule: [{cron: 0 0 * * 1}]}
              jobs: {a: {steps: [{run: cargo update && cargo test}]}}

  committedExecutables:
    means: A compiled program or library is committed, and is neither the input of a test nor the wrapper of Gradle or Maven.
    detect:
      about: a compiled program or library
      redact: true
      except:
        - about: the wrappers that Gradle and Maven ask to have committed
          path: [gradle-wrapper.jar, maven-wrapper.jar]
        - about: the inputs of tests
          path: "**/{,*[-_.]}{fixture,fixtures,testdata,test?data,fuzz,fuzzing,corpus}{,__}/**"
      any:
        - {role: product, except: *setups, content: program}
        # These formats have no sure mark at their start, and a pointer shows none.
        - role: product
          except: *setups
          path: &compiled "*.{exe,dll,so,dylib,class,jar,war,ear,pyc,pyd,o,lib,msi,msm,a,aar,apk,nupkg,node,wasm,whl,egg,deb,rpm,dmg}"
          any: &opaque [content: binary, content: lfs-pointer]
        - about: build output, or another project's binaries
          role: [generated, vendored]
          except: {about: tests, path: "**/{test,tests,__tests__,e2e}/**"}
          path: *compiled
          any: *opaque
        - about: a library or a browser's driver for the tests
          role: test
          path: ["**/{test,tests}/{lib,libs,tools}/**/*.{jar,dll,exe}", "{chrome,gecko,msedge}driver{,.exe}"]
          any: *opaque
    examples:
      pass:
        - files: {tools/Packer.EXE: "MZ\0\0"}
        - files: {Api/Api.csproj: <Project/>, Api/bin/Debug/Api.dll: "MZ\0\0"}
        - files: {third_party/zlib/zlib.dll: "MZ\0\0"}
        - files: {samples/lib/parser.jar: "PK\0"}
        - files: {wheels/parser-1.0-cp313-abi3-win_amd64.whl: "PK\0"}
        - files: {tests/chromedriver.exe: "MZ\0\0"}
        - files: {tools/filter: "\0asm\x01\0\0\0"}
        - files: {lib/native.dll: "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 4096\n"}
      fail:
        - files:
            gradle/wrapper/gradle-wrapper.jar: "PK\0"
            tests/inputs/plugin.dll: "MZ\0"
            loader/fixtures/plugin.dll: "MZ\0"
            scripts/common.lib: "log() { echo; }"
            countries.txt: MZ Mozambique

  committedPrivateKeys:
    means: A file outside tests and examples holds a private key.
    detect:
      about: a private key
      redact: true
      role: product
      except:
        - *aside
        - *setups
        - about: stand-ins, unless they are packed into the product
          path: "**/*{mock,dummy,fake}*{,/**}"
          except: {path: "**/src/main/resources/**/*.{jks,p12,pfx,keystore}"}
        - about: a folder of test helpers, such as httptest
          path: "**/*test/**"
          except: {path: "**/*{la,con,at,pro}test/**"}
        - about: keys named for tests
          path:
            - "**/{,*[-_. ],*unit,*integration,*self,*smoke,*load,*e2e}test*{,/**}"
            - "**/*{tests,testing,testkey,testcert}*{,/**}"
            - "**/{,*[-_.]}{stub,sample,example,fixture}{,s}{,[-_.]*}"
            - "**/{sample,example}[-_]*/**"
            - "**/{spec,specs,suite,suites,acceptance,cypress,playwright}/**"
            - debug.keystore
            - "**/*{-,_}{samples,examples}/**"
            - "*.{feature,snap}"
            - "**/{bench,benchmark}[-_]*"
        - about: the keys of test suites that go by another name
          path: ["/{t,integration,interop}/**", "**/{bogo,complement,conformance,tlsfuzzer,wycheproof,testvectors,regress,regression}/**"]
        - {about: the data of a package of integration tests, package: "{,**/}integration", path: "**/data/**"}
      any:
        - content: private-key
        - about: a private key
          path: ["id_{rsa,dsa,ecdsa,ed25519}", "*.{key,p8}"]
          text: \Aversion https://git-lfs\.github\.com/spec/v1\s+oid \S+\s+size \d{2,4}$
    examples:
      pass:
        - files:
            # The escape keeps this file from holding a key itself. The key counts from 0 to 31.
            deploy/server.key: &key "-----BEGIN PRIVATE\x20KEY-----\nMC4CAQAwBQYDK2VwBCIEIAABAgMEBQYHCAkKCwwNDg8QERITFBUWFxgZGhscHR4f\n-----END PRIVATE KEY-----\n"
        - files: {certs/latest.pem: *key}
        - files: {certs/latest/server.key: *key}
        - files: {config.yaml: *key}
        - files: {web/localhost.pem: *key}
        - files: {src/main/resources/mockshop.keystore: *key}
        - files: {signing.jwk: "{\"kty\": \"OKP\", \"d\": \"AAECAwQFBgcICQoLDA0ODxAREhMUFRYXGBkaGxwdHh8\"}"}
        - files: {src/integration/bank/client.key: *key}
      fail:
        - files:
            deploy/server.pem: "-----BEGIN CERTIFICATE-----\nAAAA"
            .env: "KEY=-----BEGIN PRIVATE KEY-----\\n<yours>\\n-----END PRIVATE KEY-----"
            .env.example: *key
            jwks.json: "{\"kty\": \"OKP\", \"x\": \"AAECAwQFBgcICQoLDA0ODxAREhMUFRYXGBkaGxwdHh8\"}"
            internal/suites/pki/ca.key: *key
            certs/test-ca.key: *key
            wiremock/server.key: *key
            sample_certs/server.key: *key
            shoptest/localhost.key: *key
            certs/benchmark-ca.key: *key
            conformance/keys/server.key: *key
            app/integration/Cargo.toml: "[package]\nname = 'shop-integration'"
            app/integration/src/data/ca.key: *key
            t/unit/keys.pem: *key
            .examples/tls/client.key: *key
            features/login.feature: *key
            tests/tls/server.key: *key
            examples/tls/key.pem: *key

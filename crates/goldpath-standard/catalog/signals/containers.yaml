# Images, the users that they run as, and what the update bot covers.
format: 1
signals:
  shippedDockerfiles:
    means: A Dockerfile, or a build without one, makes an image that is not only for tests, CI or development.
    detect:
      about: a Dockerfile for the product
      role: product
      any:
        - except: &unshipped
            - &aside {about: samples, role: sample}
            - &suites
              about: test suites and samples
              path: "**/{,*[-_]}{test,tests,testing,e2e,jepsen,example,sample}{,[-_]*}/**"
            - about: images for CI, tests and development
              folder: /(\.(devcontainer|codesandbox|github|gitlab|gitlab-ci|circleci|ci|gitpod|clusterfuzzlite)|ci|\.?tekton|(e2e-)?(playwright|cypress)|dev(elopment|-tools)?|testing|test-images|hack|bench(marks?)?|([^/]*-)?load-?tests?|fuzz(ing)?|cross(-compil[^/]*)?|docker-build|packaging/(deb|debian|rpm|linux))/
            - about: files named for tests and development
              path: "{,*[-_.]}{dev,devel,developer,development,devcontainer,test,tests,testing,e2e,ci,acceptance,integration,gitpod,builder,compile,debug,lint,local,playwright,cypress,tilt}{,[-_.]*}"
            - {about: an image that only builds, path: ["{docker,container}file[-_.]build", "build.{docker,container}file"]}
            - {about: an operator's metadata, path: "{bundle,catalog}.Dockerfile"}
            - about: files named for benchmarks, cross-compiling and the manual
              path: "{,*[-_.]}{bench,benchmark,cross,fuzz,loadtest,docs,codegen,protoc}{,[-_.]*}"
          any:
            - about: a Dockerfile for the product
              path: "*{docker,container}file*"
              except: {about: prose and code, path: "*.{md,mdx,rst,txt,py,go,js,ts,rs,java,cs}"}
              text: (?i)^[ \t]*FROM\s
            - {about: a base image for a build with no Dockerfile, image: ., as-written: true, image-source: builder}
            - {about: a user for an image that the .NET SDK builds, path: "*.{csproj,props,pubxml}", image-user: .}
        # CI may have a Dockerfile of its own that packs what it has built, or release one named for development.
        - path: &of-ci
            - "/{.github,.ci,ci,hack}/**/*{docker,container}file*"
            - "{ci,dev,local,debug,cross}[-_.]{docker,container}file"
            - "{docker,container}file[-_.]{ci,dev,local,debug,cross}"
          some-file:
            all:
              - &starts
                about: a port, or a command that is no shell
                text: ^EXPOSE\b|^(ENTRYPOINT|CMD)\W+([\w/]*/)?([ac-rt-z]|b[^a]|ba[^s]|s[^h]|sh\w)[\w.-]*["\s]|^(ENTRYPOINT|CMD)\W+([\w/]*/)?(ba)?sh\W+-c\b
              - &pushed {about: CI pushes its image, image-pushed: true}
        - {about: an image that Nix builds, path: &nix ["/{,flake/,pkgs/,packages/,docker/}*.nix", "/{,.}nix/**/*.nix"], text: &nix-image '^[^#\n]*dockerTools\.(build|stream)(Layered)?Image'}
        - {about: an image that Earthly pushes, path: Earthfile, except: *aside, text: &earthly-image '^\s*SAVE IMAGE .*--push'}
        - about: an image that Dagger builds
          path: &dagger "/{dagger,.dagger,ci}/**/*.{go,py,ts}"
          text: &dagger-image '^[^/#\n]*\b[Ww]ith_?[Ee]ntrypoint\('
    examples:
      pass:
        - files: {Dockerfile: FROM debian}
        - files:
            .github/files/app.Dockerfile: |
              FROM debian:13
              ENTRYPOINT ["/app"]
            .github/workflows/ci.yml: |
              on: push
              jobs:
                a:
                  steps:
                    - {uses: docker/build-push-action@v6, with: {push: true, file: .github/files/app.Dockerfile}}
      fail:
        - files: {Dockerfile.dev: FROM debian, Dockerfile.playwright: FROM debian, packaging/rpm/Dockerfile: FROM fedora,
            .github/actions/lint/Dockerfile: FROM debian}
        - files:
            .github/files/app.Dockerfile: |
              FROM debian:13
              CMD ["/bin/bash"]
            .github/workflows/ci.yml: |
              on: push
              jobs:
                a:
                  steps:
                    - {uses: docker/build-push-action@v6, with: {push: true, file: .github/files/app.Dockerfile}}
        - files:
            tests_integration/Dockerfile: 'FROM python:3.14'
            scripts/Dockerfile.devcontainer: 'FROM rust:1'
        - files: {docker/bench_py3.Dockerfile: FROM python, cross/Dockerfile.musl: FROM debian, hack/vendor.Dockerfile: FROM golang,
            bundle.Dockerfile: FROM scratch}

  containersNonRoot:
    means: >-
      Every image that the product builds starts as a user other than root. An entrypoint that drops root later does not
      count, since a cluster with runAsNonRoot refuses the image.
    detect:
      not:
        about: an image that runs as root
        role: product
        any:
          - about: an image that runs as root
            except: *unshipped
            image-user: &root ^(root|0+|ContainerAdministrator)$
            # A user that the base or the caller picks, then the images that set a user of their own.
            unless: &non-root >-
              (?x) ^\$\{?\w*(?i:UID|USER|USER_?(NAME|ID))\}?$
              | [-:/](nonroot|non-root|rootless|unprivileged|chiseled)([-:@]|$)
              | ^mcr\.microsoft\.com/(dotnet/.*distroless|.*nanoserver|mssql/server:20(19|2\d))
              | ^(cgr\.dev/)?chainguard/(static|glibc-dynamic|cc-dynamic|busybox|node|python|jre|jdk|nginx|aspnet-runtime|dotnet-runtime)([:@]|$)
              | ^((docker|quay)\.io/)?(bitnami(legacy)?/(nginx|apache|tomcat|postgresql|mysql|mariadb|mongodb|redis|kafka|rabbitmq|keycloak|kubectl)
                | grafana/(grafana(-oss|-enterprise)?|loki|tempo|k6) | prom(etheus)?/(prometheus|alertmanager|node-exporter|pushgateway)
                | jenkins/(jenkins|inbound-agent) | (keycloak|jboss)/keycloak | (wildfly|jboss)/wildfly | jupyter/[a-z-]+-notebook
                | apache/(airflow|superset|kafka|nifi) | confluentinc/cp-[a-z-]+ | otel/opentelemetry-collector[a-z-]*
                | opensearchproject/opensearch[a-z-]* | curlimages/curl | mambaorg/micromamba | gotenberg/gotenberg | selenium/(standalone|node)-[a-z]+
                | apache/spark | trinodb/trino | n8nio/n8n | nodered/node-red | codercom/code-server | serversideup/php | lipanski/docker-static-website
                | adminer | fluentd | groovy | haproxy | kong | odoo | spark | varnish
                | jetty | solr | sonarqube | memcached | (open|websphere)-liberty)([:@]|$)
              | ^icr\.io/appcafe/(open|websphere)-liberty | ^dhi\.io/[a-z-]+:[0-9.]+(-(alpine|debian)[0-9.]*)?(-fips)?(@|$)
              | ^docker\.elastic\.co/(elasticsearch/elasticsearch|kibana/kibana):([89]|\d\d)\.
              | ^registry\.(access\.redhat\.com|redhat\.io)/ubi\d+/(openjdk|nodejs|python|nginx|dotnet|httpd|php|ruby)-
          - path: *of-ci
            some-file:
              all:
                - not: {not: {all: [*starts, *pushed]}}
                - {about: an image that runs as root, image-user: *root, unless: *non-root}
          - path: Earthfile
            except: *aside
            some-file:
              all:
                - {about: an image that Earthly pushes with no user, text: *earthly-image}
                - not: {about: a user other than root, text: '^\s*USER +([^r0]|r[^o])|nonroot|chainguard/'}
          # Beside a Dockerfile, an image that Nix or Dagger builds is often one for development.
          - all:
              - any:
                  - path: *nix
                    some-file:
                      all:
                        - {about: an image that Nix builds with no user, text: *nix-image}
                        - not: {about: a user other than root, text: '\bUser\s*=\s*("[^r0"]|"r[^o]|[a-z])'}
                  - path: *dagger
                    some-file:
                      all:
                        - {about: an image that Dagger builds with no user, text: *dagger-image}
                        - not: {about: a user other than root, text: '\b[Ww]ith_?[Uu]ser\(("[^r0"]|"r[^o]|[a-zA-Z])|nonroot|chainguard/'}
              - not: {about: a Dockerfile for the product, path: "*{docker,container}file*", except: *unshipped}
    examples:
      pass:
        - files: {Dockerfile: "FROM debian:13 AS base\nUSER 10001\nFROM base"}
        - files: {Dockerfile: "FROM gcr.io/distroless/static:nonroot"}
        - files: {Dockerfile: "FROM postgres:18\nENTRYPOINT []\nUSER postgres"}
        - files: {Dockerfile: "FROM mcr.microsoft.com/dotnet/aspnet:10.0\nUSER $APP_UID"}
        - files: {Dockerfile: "FROM debian:13\nARG UID=1000\nUSER ${UID}:0"}
        - files: {Dockerfile: "FROM jetty:12"}
        - files: {Dockerfile: "FROM debian:13\nARG APP_USER\nUSER ${APP_USER}"}
        - name: an image that only developers build, beside the one that CI pushes
          files:
            Dockerfile: "FROM node:24\nUSER node"
            .gitlab-ci.yml: "a: {script: [docker build --push -t acme/shop .]}"
            web/Dockerfile: "FROM node:24\nCMD npm start"
            compose.dev.yaml: "services: {web: {build: web, volumes: ['./web:/app']}}"
        - name: the same, mounted from the working folder
          files:
            prod/Dockerfile: "FROM node:24\nUSER node"
            .gitlab-ci.yml: "a: {script: [docker build --push -t acme/shop prod]}"
            Dockerfile: "FROM node:24\nCMD npm start"
            compose.dev.yaml: "services: {web: {build: ., volumes: ['${PWD}:/app']}}"
        - name: a last stage for development
          files: {Dockerfile: "FROM node:24 AS production\nUSER node\nCMD node .\nFROM production AS dev\nUSER root"}
        - name: a stage that exports files, and one for tests
          files: {Dockerfile: "FROM node:24 AS test\nCMD npm test\nFROM scratch AS export\nCOPY --from=test /out /"}
        - name: a variant of the product's own image
          files:
            .gitlab-ci.yml: "a: {script: [docker build -t acme/shop:1 .]}"
            Dockerfile: "FROM node:24\nUSER node"
            gpu-Dockerfile: FROM acme/shop:2
        - files: {build.gradle: "jib {\n  container {\n    user = '1000:1000'\n  }\n}"}
        - files: {.ko.yaml: "defaultBaseImage: gcr.io/distroless/static:nonroot"}
        - name: an image that only feeds another
          files:
            .github/workflows/image.yml: &builds-base |
              on: push
              env: {BASE: shop/base}
              jobs: {a: {steps: [{uses: docker/build-push-action@v6, with: {file: base.Dockerfile, tags: "${{ env.BASE }}"}}]}}
            base.Dockerfile: FROM node:24
            Dockerfile: "FROM shop/base AS built\nFROM node:24-slim\nCOPY --from=built /app /app\nUSER node"
        - files:
            Dockerfile: 'FROM dhi.io/node:24'
        - files: {flake.nix: 'pkgs.dockerTools.buildLayeredImage { config.User = "1000"; }'}
        - files: {.dagger/main.py: 'dag.container().from_("alpine:3").with_user("app").with_entrypoint(["shop"])'}
        - files:
            pom.xml: >-
              <project><build><plugins><plugin><artifactId>docker-maven-plugin</artifactId><configuration><images><image>
              <build><from>eclipse-temurin:25</from><user>1000</user></build></image></images></configuration></plugin></plugins></build></project>
        - files: {Earthfile: "image:\n  FROM alpine:3.22\n  USER shop\n  SAVE IMAGE --push shop"}
        - files: {Dockerfile: "FROM alpine:3.22\nUSER shop", Dockerfile_build: "FROM alpine:3.22", docker/shop-testing-db/Dockerfile: "FROM mysql:9"}
      fail:
        - name: an image that users build too
          files: &built-by-users
            Dockerfile: "FROM node:24\nUSER node"
            .gitlab-ci.yml: "a: {script: [docker build --push -t acme/shop .]}"
            web/Dockerfile: "FROM node:24\nCMD npm start"
            compose.dev.yaml: "services: {web: {build: web, volumes: ['./web:/app']}}"
            compose.yaml: "services: {web: {build: web}}"
        - files: {<<: *built-by-users, compose.yaml: "services: {web: {build: web}"}
        - files: {<<: *built-by-users, compose.yaml: "services: {web: {build: '${DIR:-web}'}}"}
        - files: {<<: *built-by-users, compose.yaml: "services: {web: {extends: {file: compose.dev.yaml, service: web}}}"}
        - files: {<<: *built-by-users, compose.yaml: "include: [compose.dev.yaml]"}
        - files: {flake.nix: 'pkgs.dockerTools.buildLayeredImage { config.Cmd = [ "shop" ]; }'}
        - files: {dagger/main.go: 'dag.Container().From("alpine:3").WithEntrypoint([]string{"shop"})'}
        - files:
            pom.xml: >-
              <project><build><plugins><plugin><artifactId>docker-maven-plugin</artifactId><configuration><images><image>
              <build><from>eclipse-temurin:25</from></build></image></images></configuration></plugin></plugins></build></project>
        - files: {build.gradle: "plugins { id 'com.bmuschko.docker-spring-boot-application' }\ndocker { springBootApplication { baseImage = 'eclipse-temurin:25' } }"}
        - name: a Dockerfile of CI's that GoReleaser publishes
          files: {.goreleaser.yaml: "dockers: [{dockerfile: ci/Dockerfile}]", ci/Dockerfile: "FROM alpine:3.22\nENTRYPOINT [\"/shop\"]"}
        - name: an earlier stage that is an image of its own
          files: {Dockerfile: "FROM node:24 AS worker\nCMD node worker\nFROM node:24 AS web\nUSER node\nCMD node web"}
        - name: a stage that is offered beside its rootless variant
          files: {Dockerfile: "FROM node:24 AS release\nCMD node .\nFROM release AS rootless\nUSER node\nFROM rootless AS nightly"}
        - name: a stage that CI builds beside the last
          files:
            .gitlab-ci.yml: "a: {script: [docker build --target full ., docker build .]}"
            Dockerfile: "FROM node:24 AS full\nCMD node .\nFROM full AS hardened\nUSER node"
        - name: a base whose name two Dockerfiles share
          files:
            .gitlab-ci.yml: "a: {script: [docker build -t acme/shop:1 ., docker build -t acme/shop:cli cli]}"
            Dockerfile: FROM acme/shop:base
            cli/Dockerfile: "FROM node:24\nUSER node"
        - files: {api-Dockerfile: FROM debian:13}
        - files: {build.gradle: "jib {\n  from { image = 'eclipse-temurin:25' }\n}"}
        - files: {pom.xml: &jib <project><build><plugins><plugin><artifactId>jib-maven-plugin</artifactId><configuration/></plugin></plugins></build></project>}
        - files: {.ko.yaml: "defaultBaseImage: alpine:3.22"}
        - files: {Api.csproj: <Project><PropertyGroup><ContainerUser>root</ContainerUser></PropertyGroup></Project>}
        - name: a base image for others to use
          files: {.github/workflows/image.yml: *builds-base, base.Dockerfile: "FROM node:24"}
        - name: the product, under a variant
          files:
            .gitlab-ci.yml: "a: {script: [docker build -t shop .]}"
            Dockerfile: FROM node:24
            Dockerfile.gpu: "FROM shop\nUSER node"
        - files: {Dockerfile: "FROM golang:1.26 AS build\nUSER app\nFROM debian:13"}
        - files: {Dockerfile: "FROM gcr.io/distroless/static:nonroot\nUSER 0:0"}
        - files: {Dockerfile: "ARG WHO=root\nFROM debian:13\nARG WHO\nUSER $WHO"}
        - files:
            Dockerfile.dev: |
              FROM node:24
              CMD ["sh", "-c", "npm start"]
            .github/workflows/ci.yml: |
              on: push
              jobs:
                a:
                  steps:
                    - run: docker buildx build -f Dockerfile.dev --output type=registry,name=acme/shop .
        - files:
            .github/files/app.Dockerfile: |
              FROM debian:13
              ENTRYPOINT ["/app"]
            .github/workflows/ci.yml: |
              on: push
              jobs:
                a:
                  steps:
                    - {uses: docker/build-push-action@v6, with: {push: true, file: .github/files/app.Dockerfile}}
        - files:
            Dockerfile: 'FROM dhi.io/node:24-dev'
        - files: {Earthfile: "image:\n  FROM alpine:3.22\n  SAVE IMAGE --push shop"}

  pulledImages:
    means: A product Dockerfile, a Compose file, a deployment or CI pulls an image.
    detect:
      about: an image in a Dockerfile, a Compose file, a deployment or CI
      any:
        - about: an image that the product or CI pulls
          role: product
          except: &unused
            - *aside
            - {about: folders that are named as samples, path: "**/{*[-_]{example,sample},{example,sample}[-_]*}/**"}
            - {about: development containers, path: ["**/.devcontainer/**", "*devcontainer*"]}
            - about: files for development, and fixtures
              path: &for-development
                - "*compose*[-_.]{dev,devel,development,local,debug,example,sample}{,[-_.]*}.{yml,yaml}"
                - "**/{dev,development,hack}/**/*compose*.{yml,yaml}"
                - &developers "{docker,container}file[-_.]{dev,devel,development,local,gitpod}"
                - &also-developers "{dev,devel,development,local,.gitpod}[-_.]{docker,container}file"
                - "**/{fixtures,testfiles,test[-_]{files,data,fixtures,resources}}/**"
                - "{qodana,.pre-commit-config}.{yml,yaml}"
          image: .
          as-written: true
        - about: an image that CI pulls for a test or a sample
          role: [test, sample]
          image: .
          as-written: true
          image-source: ci
        - {about: an image that CI pulls from a file for development, role: product, path: *for-development, image: ., as-written: true, image-source: ci}
        - &aspire
          about: a tag with no version in an Aspire host
          role: product
          except: *aside
          path: "**/*AppHost/*.cs"
          text: ^[^/\n]*\.(WithImageTag\("[a-z-]+"\)|(AddContainer|WithImage)\([^)\n]*[":]latest"\))
        - except: *aside
          role: test
          all:
            - {about: an image in a Compose file for tests, path: &compose "*compose*.{yml,yaml}", image: ., as-written: true}
            - &starts-compose
              about: test code that starts Compose
              path: "*{conftest,docker,container,fixture,setup}*.{py,go,js,ts,java,kt,cs}"
              text: '"docker",\s*"compose"|docker[ -]compose (up|-f)|Compose(Container|Environment)(<>)?\(|def docker_compose_file'
        - &started-by-code
          about: the tag latest in Go or JavaScript that starts containers for tests
          except: *aside
          all:
            - not: {not: {dependency: ["github.com/ory/dockertest*", "github.com/testcontainers/*", testcontainers, "@testcontainers/*"]}}
            - about: the tag latest for a container
              language: [go, javascript, typescript]
              path: ["**/*{test,e2e,integration}*/**", "*{container,docker,test,spec,setup}*"]
              text: ^[^/\n]*((Image:\s+|Container\(|\.Run\(\w+(\.\w+\(\))?, |WithImage\()["'][a-z0-9./_-]+:latest["']|\bTag:\s+"latest"|\.Run\("[a-z0-9./_-]+", "latest"|_(VERSION|TAG)\s+= "latest")
        - &testcontainers
          about: the tag latest in the set-up of Testcontainers
          role: test
          except: *aside
          path: ["*{container,containers,fixture,configuration,config,factory,base}.{java,kt,cs}", "*{initializer,extension,testresource,testsupport}.{java,kt}", "Abstract*.{java,kt}", conftest.py]
          text: ^[^"/#*\n]*(Container(<\w*>)?|DockerImageName\.parse|WithImage|super)\("[a-z0-9./_-]+:latest"
        - &in-tests
          about: an image with no version in a test that uses Testcontainers
          except: *aside
          all:
            - not: {not: {dependency: ["org.testcontainers:*", "*:spring-boot-testcontainers", "Testcontainers*", "testcontainers*", "@testcontainers/*"]}}
            - about: an image with no version
              role: test
              language: [java, kotlin, csharp, python, rust, javascript, typescript]
              text: >-
                (?x) ^[^/\#*\n]*(
                  (Container(<\w*>)?\(|Builder\(|WithImage\(|\.parse\(|(IMAGE\w*|_image|ImageName)\ =\ |image=)["'][a-z0-9./_-]+:(latest|alpine|stable|lts|edge|nightly|management|emulators)(-[a-z]+)*["']
                  | ((Generic|Docker|PostgreSQL|Postgres|MySQL|MariaDB|MongoDB|Redis)Container(<\w*>)?|WithImage)\(["'][a-z0-9./_-]+["']\)
                  | (GenericImage::new\("[^"]+",\ |\.with_?[tT]ag\()"latest"\))
    examples:
      pass:
        - files: {compose.yaml: "services: {db: {image: postgres}}"}
      fail:
        - files: {compose.yaml: "services: {app: {image: app, build: .}}"}

  containerImagesVersioned:
    means: Every image that the product or CI pulls has a digest, or a tag that does not just follow the newest release.
    detect:
      not:
        about: an image with no version
        any:
          - about: an image with no version
            role: product
            except: *unused
            # No tag, a tag that follows a branch, or one that only names a variant of an image whose name has no version either.
            image: &unversioned >-
              (?x) (^|/)[^:/$]+:?$
              | ([^:/]|\$):([a-z]+-)*(latest([-._][a-z][a-z0-9]*)*(\.\d+)*(-\$\{?\w*ARCH\}?)?
                | (nightly|edge|canary|main|master|develop|dev|next|beta|alpha|preview|snapshot|release|stable|unstable|testing|sid|lts|current|mainline|rolling)(-[a-z]+|-alpine[\d.]+)*)$
              | (^|/)([^:/$\d]|\d[a-z])+:([a-z_]+|alpine[\d.]+|(x86_64|i686|s390x|(amd|arm|aarch)64|armv\d))(-([a-z_]+|alpine[\d.]+|(amd|arm)64))*$
            as-written: true
            progress: {says: images have no version, of: {about: an image, image: ., as-written: true}}
            # A digest, a variable or a placeholder for the version or for a part of the tag, or a release of a distribution by its name.
            unless: &versioned >-
              (?x) @(sha256:|\$) | ^\$\{?CROSS_BASE_IMAGE | :([^/$l]|l[^a$]|la[^t$])[^/$]*\$[^/]*$ | :\$[^/]*\}[^/$]+$ | :\$\{?\w*(?i:version|ver|major|tag|sha|release)\w*\}?$ | \$[^/]*:v?\d[^/]*$
              | :(?i:(app|image)?[-_]?(version|tag)|replace[-_]?me|change[-_]?me|placeholder)$
              | (/[^/]*(debian|ubuntu|base|buildpack-deps|minideb)[^/]*|^(debian|ubuntu|buildpack-deps|neurodebian|ros))
                :([a-z]+-)*(stretch|buster|bullseye|bookworm|trixie|forky|trusty|xenial|bionic|focal|jammy|noble|oracular|plucky|questing|resolute|humble|jazzy)(-[a-z]+)*$
          - about: an image with no version that CI pulls for a test or a sample
            role: [test, sample]
            image: *unversioned
            as-written: true
            unless: *versioned
            image-source: ci
          - about: an image with no version that CI pulls from a file for development
            role: product
            path: *for-development
            image: *unversioned
            as-written: true
            unless: *versioned
            image-source: ci
          - *aspire
          - except: *aside
            role: test
            all:
              - {about: an image with no version that tests start, path: *compose, image: *unversioned, as-written: true, unless: *versioned}
              - *starts-compose
          - *started-by-code
          - *testcontainers
          - *in-tests
    examples:
      pass:
        - {name: a registry in a variable, files: {.gitlab-ci.yml: "a: {script: ['docker pull $REGISTRY/stub:2']}"}}
        - name: an image that GoReleaser has just built
          files:
            .goreleaser.yaml: "dockers_v2: [{dockerfile: Dockerfile, images: [acme/shop]}]"
            .gitlab-ci.yml: "a: {script: [goreleaser --snapshot, 'docker run acme/shop:latest-amd64']}"
        - {name: a tag that a deployment fills in, files: {chart/Chart.yaml: "name: a", chart/values.yaml: "image: {repository: acme/shop, tag: app_version}"}}
        - files:
            Dockerfile: "ARG V\nFROM node:${V}-alpine"
            compose.yaml: "services: {app: {image: shop, build: .}, job: {image: shop}, db: {image: 'postgres:${V:-18}'}}"
            chart/templates/pod.yaml: "apiVersion: v1\nkind: Pod\n{{- if .Values.on }}\nimage: {{ .Values.image }}\n{{- end }}"
        - files: {Dockerfile: "FROM debian:trixie-slim\nFROM shop/java21:alpine\nFROM shop/api:main-ab12cd3"}
        - files: {Dockerfile: "ARG PY_VERSION\nFROM python:$PY_VERSION\nFROM shop/build:1-${TARGETPLATFORM/\\//-}\nFROM gcr.io/distroless/static-debian13:nonroot"}
        - files: {pom.xml: *jib}
        - name: a base that the build is given, and the image that it published
          files:
            .gitlab-ci.yml: |
              a: {script: [docker build --build-arg BASE=node:24 -t acme/shop:$CI_COMMIT_SHA .]}
              b: {image: "acme/shop:$CI_COMMIT_SHA", script: [make]}
            Dockerfile: &open "ARG BASE\nFROM $BASE"
        - name: names that no registry has
          files: {Dockerfile: FROM debian:13, compose.yaml: "services: {a: {image: 'shop-api:latest'}, b: {image: localhost/shop}}"}
        - name: an image that the tests build first
          files:
            .gitlab-ci.yml: &builds "a: {script: [docker build -t acme/shop ., docker run acme/shop]}"
            Dockerfile: FROM debian:13
            compose.test.yaml: &runs-own "services: {app: {image: 'acme/shop:latest'}}"
        - name: a test's services that CI does not start
          files: {tests/compose.yaml: &database "services: {db: {image: postgres}}"}
        - files:
            chart/Chart.yaml: "appVersion: 1.2.0"
            chart/values.yaml: "{image: {repository: acme/shop, tag: ''}, db: {image: postgres, tag: 18}}"
            main.tf: "image = \"debian-cloud/debian-13\""
        - name: Kustomize sets the tag
          files:
            pod.yaml: "{apiVersion: v1, kind: Pod, spec: {containers: [{image: redis}]}}"
            kustomization.yaml: "images: [{name: redis, newTag: '8'}]"
        - files:
            compose.dev.yml: 'services: {mail: {image: axllent/mailpit}}'
        - name: development, fixtures, and a tool that CI does not run
          files:
            Dockerfile.dev: FROM node
            pkg/test_files/pod.yaml: &pod "{apiVersion: v1, kind: Pod, spec: {containers: [{image: busybox}]}}"
            qodana.yaml: &qodana "linter: jetbrains/qodana-jvm:latest"
        - name: a context of the build, and an image that Bake makes
          files:
            Dockerfile: FROM base
            docker-bake.hcl: "target \"image\" {\n  tags = [\"acme/shop:local\"]\n}"
            .gitlab-ci.yml: "a: {script: [docker buildx bake image, docker run acme/shop:local]}"
        - name: a base that the same job has just built
          files:
            .gitlab-ci.yml: "a: {script: [docker build -t acme/base -f base.Dockerfile ., docker build ., docker push acme/base]}"
            base.Dockerfile: FROM debian:13
            Dockerfile: FROM acme/base
        - name: words that only look like images
          files:
            .gitlab-ci.yml: "a: {script: ['./build-image.sh acme/shop:latest', './task.sh python:test', 'docker run acme/tool:1 cp acme/shop:latest']}"
            main.tf: "source = \"hashicorp/aws\"\nimage = \"debian-cloud/debian-13\"\n# image = \"acme/shop:latest\""
            task-definition.json: '{"containerDefinitions": [{"image": "<IMAGE>"}]}'
        - name: the workflow that dist writes
          files:
            .github/workflows/release.yml: |
              on: push
              jobs:
                a:
                  strategy:
                    matrix: ${{ fromJson(needs.plan.outputs.val).ci.github.artifacts_matrix }}
                  container: ${{ matrix.container && matrix.container.image || null }}
                  steps: [run: dist build]
      fail:
        - {name: a registry in a variable, files: {.gitlab-ci.yml: "a: {script: ['docker pull $REGISTRY/stub:latest']}"}}
        - files: {Dockerrun.aws.json: '{"Image": {"Name": "acme/shop"}}'}
        - files: {.aws/task-definition.json: '{"containerDefinitions": [{"image": "acme/shop:latest"}]}'}
        - files: {render.yaml: "services: [{image: {url: docker.io/acme/shop}}]"}
        - files: {cloudbuild.yaml: "steps: [{name: gcr.io/cloud-builders/docker}]"}
        - files: {shop.container: "[Container]\r\nImage=docker.io/acme/shop\r\n"}
        - files: {infra/main.bicep: "param webImage string = 'ghcr.io/acme/shop:latest'"}
        - files: {main.tf: 'image = "${aws_ecr_repository.shop.repository_url}:latest"'}
        - files: {pyproject.toml: "[tool.cibuildwheel]\nmanylinux-x86_64-image = 'quay.io/acme/wheels:latest'"}
        - files: {dist-workspace.toml: "[dist.github-custom-runners.x86_64-unknown-linux-gnu]\ncontainer = { image = 'acme/builder' }"}
        - files: {compose.yaml: "services: {app: {image: 'acme/shop:${TAG}'}}", .env.example: TAG=latest}
        - files: {compose.yaml: "services: {db: {image: 'neo4j:community'}}"}
        - files: {chart/Chart.yaml: &chart "appVersion: 1.2.0", chart/values.yaml: "init: {image: busybox}"}
        - files: {chart/Chart.yaml: *chart, chart/values.yaml: "workerImage: acme/worker:latest"}
        - files: {chart/Chart.yaml: *chart, chart/values.yaml: "images: {api: {repository: acme/api, tag: latest}}"}
        - files: {chart/Chart.yaml: *chart, chart/values-prod.yaml: "image: {tag: latest}"}
        - files: {cache.yaml: "{apiVersion: acme.io/v1, kind: Cache, spec: {image: 'redis:latest'}}"}
        - files:
            pom.xml: >-
              <project><build><plugins><plugin><artifactId>docker-maven-plugin</artifactId><configuration><images><image>
              <name>postgres</name><run><ports/></run></image></images></configuration></plugin></plugins></build></project>
        - name: a base that another job publishes
          files:
            .gitlab-ci.yml: "{a: {script: [docker build --push -t acme/base -f base.Dockerfile .]}, b: {script: [docker build .]}}"
            base.Dockerfile: FROM debian:13
            Dockerfile: FROM acme/base
        - files: {.gitlab-ci.yml: "a: {script: ['bash /opt/prepare.sh acme/agent:1.2 node:lts-alpine']}"}
        - files: {.gitlab-ci.yml: "a: {script: ['/opt/pull-images.sh acme/agent:latest']}"}
        - files: {.gitlab-ci.yml: "a: {script: ['docker run $OPTIONS acme/tool:latest']}"}
        - files: {.gitlab-ci.yml: "a: {script: ['docker buildx create --driver-opt image=moby/buildkit:master']}"}
        - files: {.gitlab-ci.yml: "a: {script: [npm run db]}", package.json: '{"scripts": {"db": "docker run -d postgres"}}'}
        - files: {.gitlab-ci.yml: "a: {script: [script/lint]}", script/lint: "#!/bin/sh\ndocker run acme/lint\n"}
        - files: {.gitlab-ci.yml: "a: {script: [docker build -f Dockerfile.dev .]}", Dockerfile.dev: FROM node}
        - files: {.gitlab-ci.yml: "a: {script: [kubectl apply -f tests/cluster]}", tests/cluster/pod.yaml: *pod}
        - files: {.gitlab-ci.yml: "a: {script: [helm test shop]}", chart/templates/tests/pod.yaml: *pod}
        - files: {.gitlab-ci.yml: "a: {variables: {COMPOSE_FILE: tests/compose.yaml}, script: [docker compose up]}", tests/compose.yaml: *database}
        - files: {.gitlab-ci.yml: "a: {script: [docker compose up]}", compose.yaml: "include: [tests/compose.yaml]", tests/compose.yaml: *database}
        - name: the cases of a suite
          files:
            .gitlab-ci.yml: "a: {script: [sh tests/all.sh]}"
            tests/all.sh: docker compose up -d
            tests/backup/run.sh: docker compose up -d
            tests/backup/compose.yaml: *database
        - files:
            .github/workflows/a.yml: "{on: push, jobs: {a: {steps: [{uses: hoverkraft-tech/compose-action@v2, with: {compose-file: tests/compose.yaml}}]}}}"
            tests/compose.yaml: *database
        - files: {.github/workflows/a.yml: "{on: push, jobs: {a: {steps: [{uses: supercharge/redis-github-action@1.8.0, with: {redis-version: latest}}]}}}"}
        - files: {.github/workflows/a.yml: "{on: push, jobs: {a: {steps: [uses: JetBrains/qodana-action@v2025.1]}}}", qodana.yaml: *qodana}
        - files:
            .gitlab-ci.yml: "a: {script: [pre-commit run --all-files]}"
            .pre-commit-config.yaml: "repos: [{repo: local, hooks: [{id: lint, language: docker_image, entry: hadolint/hadolint hadolint}]}]"
        - files:
            Shop.Tests/Shop.Tests.csproj: <Project><ItemGroup><PackageReference Include="Testcontainers.Minio" Version="4.0.0"/></ItemGroup></Project>
            Shop.Tests/StorageHelper.cs: "using Testcontainers.Minio;\nvar store = new MinioBuilder(\"minio/minio:latest\");"
        - files:
            build.gradle: "dependencies { testImplementation 'org.testcontainers:junit-jupiter' }"
            src/test/java/CacheIT.java: "import org.testcontainers.containers.*;\nvar cache = new GenericContainer<>(\"redis\");"
        - files: {Dockerfile: "FROM localhost:5000/debian"}
        - files: {Dockerfile: "FROM node:lts-alpine"}
        - files: {Dockerfile: "FROM node:bookworm"}
        - files: {Dockerfile: "FROM golang:alpine3.22"}
        - files: {Dockerfile: "FROM debian:sid-slim"}
        - files: {Dockerfile: "FROM php:8\nCOPY --from=composer /usr/bin/composer /bin"}
        - files: {Dockerfile: "FROM python:3\nRUN --mount=from=ghcr.io/astral-sh/uv,source=/uv,target=/bin/uv uv sync"}
        - files: {compose.yaml: "services: {mq: {image: 'rabbitmq:management'}}"}
        - files: {.gitlab-ci.yml: "a: {script: [docker build --build-arg BASE=node .]}", Dockerfile: *open}
        - files: {docker-compose.yml: "db: {image: postgres}"}
        - name: the product's own published image
          files: {.gitlab-ci.yml: *builds, Dockerfile: FROM debian:13, compose.yaml: *runs-own}
        - name: a test's services that CI starts
          files: {.gitlab-ci.yml: "a: {script: [docker compose -f tests/compose.yaml up -d]}", tests/compose.yaml: *database}
        - name: an official image in a job that builds another
          files: {.gitlab-ci.yml: "a: {script: [docker build -t shop ., docker run -d nginx]}"}
        - files: {.gitlab-ci.yml: "a: {image: 'acme/$TARGET:main', script: [make]}"}
        - files: {.github/workflows/a.yml: "{on: push, jobs: {a: {container: 'acme/x86_64-gnu:edge', steps: [run: make]}}}"}
        - files:
            .github/workflows/a.yml: |
              on: push
              jobs:
                a:
                  container: ${{ fromJSON('{"image":"node"}') }}
                  steps: [run: make]
        - files: {.github/workflows/a.yml: "{on: push, jobs: {a: {steps: [{uses: addnab/docker-run-action@v3, with: {image: node}}]}}}"}
        - files: {chart/Chart.yaml: "appVersion: 1.2.0", chart/values.yaml: "image: {repository: acme/shop, tag: latest}"}
        - files: {chart/Chart.yaml: "appVersion: latest", chart/values.yaml: "image: {repository: acme/shop}"}
        - files: {main.tf: "  image = \"acme/shop:latest\""}
        - files: {action.yml: "runs:\n  using: docker\n  image: docker://acme/shop\n"}
        - files: {src/test/java/TestcontainersConfiguration.java: 'var db = new PostgreSQLContainer<>("postgres:latest");'}
        - files: {Shop.AppHost/Program.cs: 'builder.AddPostgres("db").WithImageTag("latest");'}
        - files: {compose.yaml: "services: {ui: {image: 'acme/ui:nightly'}}"}
        - files: {.gitlab-ci.yml: "a: {services: [postgres], script: [make]}"}
        - files: {docker-compose.yml: "services: {db: {image: 'postgres:${V:-latest}'}}"}
        - files: {shop.yaml: "apiVersion: v1\nkind: Service\n---\napiVersion: v1\nkind: Pod\nspec: {initContainers: [{image: 'redis:latest'}]}"}
        - files:
            compose.dev.yml: 'services: {mail: {image: axllent/mailpit}}'
            .github/workflows/ci.yml: |
              on: push
              jobs:
                a:
                  steps:
                    - run: docker compose -f compose.dev.yml up -d
        - files:
            go.mod: 'require github.com/testcontainers/testcontainers-go v0.40.0'
            store/store_test.go: 'var request = Request{Image: "postgres:latest"}'
        - files:
            tests/compose.yml: 'services: {cache: {image: redis}}'
            tests/conftest.py: 'run(["docker", "compose", "up"])'
        - files: {Cross.toml: "[target.armv7-unknown-linux-gnueabihf]\nimage = ':edge'"}
        - files:
            azure-pipelines.yml: |
              jobs:
                - job: test
                  strategy: {matrix: {musl: {image: 'acme/tester:latest'}}}
                  container: $[ variables['image'] ]
                  steps: [script: make]
        - files: {Dockerfile: "ARG ARCH\nFROM gcr.io/distroless/static:latest-$ARCH"}

  updateBot:
    means: The repository's own configuration of Dependabot or Renovate, or a scheduled pipeline that does their work, has something to update.
    detect: {update-bot: true}
    examples:
      pass:
        - files: {renovate.json: "{}"}
      fail:
        - files: {renovate.json: '{"extends": [":disableRenovate"]}'}

  updatesCoverEverything:
    means: The bot updates every product package, workflow and Dockerfile, and the Compose files for production.
    detect:
      not:
        any:
          - role: product
            except:
              - *aside
              - {about: tooling, folder: /\.(devcontainer|gitlab|gitlab-ci|circleci|ci)/}
              - {about: development containers, path: "*devcontainer*"}
              - {about: Dockerfiles for development, path: [*developers, *also-developers]}
              - {about: test suites, path: "**/{testing,test-*,tests[-_]*,e2e-*,*[-_]tests,*-e2e}/**"}
              - {about: requirements for tests and docs, path: "*{test,doc}*.{txt,in}"}
              - about: Compose files that are not named for production
                path: "*compose*.{yml,yaml}"
                except: [{path: "*prod*"}, {folder: "/(prod(uction)?|deploy(ments?)?)/"}, {folder: /\.github/}]
            not-updated: true
          - role: product
            path: [*developers, *also-developers]
            some-file: {all: [{not: {not: *pushed}}, {not-updated: true}]}
          - {about: the manual's site, path: "/{doc,docs,documentation}/package.json", not-updated: true}
    examples:
      pass:
        - files: {renovate.json: "{}", Dockerfile: FROM debian}
        - files: {renovate.json: '{"packageRules": [{"matchDatasources": ["docker"], "matchUpdateTypes": ["major"], "enabled": false}]}', Dockerfile: FROM debian}
        - files:
            .github/dependabot.yml: "updates: [{package-ecosystem: docker, directories: ['**/*']}]"
            Dockerfile: FROM debian
            compose.yaml: "services: {db: {image: 'postgres:18'}}"
            deploy/compose.yaml: "services: {db: {image: postgres}}"
            compile_tests/package.json: '{"dependencies": {"react": "19"}}'
        - files:
            .github/workflows/update.yml: &updates-actions |
              on: {schedule: [{cron: 0 0 * * 1}]}
              jobs: {a: {steps: [{uses: saadmk11/github-actions-version-updater@v0.9.0}]}}
            .gitlab-ci.yml: "a: {script: [npm update, glab mr create]}"
            package.json: &react '{"dependencies": {"react": "19"}}'
        - files:
            .github/dependabot.yml: "updates: [{package-ecosystem: npm, directory: /}, {package-ecosystem: docker, directories: ['/apps/*']}]"
            package.json: '{"workspaces": ["apps/*"]}'
            apps/web/package.json: '{"dependencies": {"react": "19"}}'
            apps/web/Dockerfile: FROM node
        - name: a Dockerfile for development, and a wrapper with only a build backend
          files:
            .github/dependabot.yml: "updates: [{package-ecosystem: npm, directory: /}]"
            Dockerfile.dev: FROM node:24
            pypi/pyproject.toml: "[build-system]\nrequires = ['maturin>=1']\n[project]\nname = 'shop'"
        - name: one workflow is left out
          files:
            renovate.json: '{"ignorePaths": [".github/workflows/release.yml"]}'
            .github/workflows/ci.yml: &checks-out "{on: push, jobs: {a: {steps: [uses: actions/checkout@v5]}}}"
            .github/workflows/release.yml: *checks-out
      fail:
        - files: {renovate.json: '{"ignorePaths": [".github/**"]}', .github/workflows/ci.yml: *checks-out}
        - files: {.github/dependabot.yml: "updates: [{package-ecosystem: npm, directory: /, exclude-paths: [ui]}]", package.json: '{"workspaces": ["ui"]}', ui/package.json: *react}
        - files: {.azuredevops/dependabot.yml: "updates: [{package-ecosystem: docker, directory: /}]", package.json: *react}
        - name: a Dockerfile for development that is released
          files: {renovate.json: '{"extends": ["docker:disable"]}', .gitlab-ci.yml: "a: {script: [docker build --push -f Dockerfile.dev .]}", Dockerfile.dev: FROM node:24}
        - files: {renovate.json: '{"enabledManagers": ["npm"]}', Dockerfile: FROM debian}
        - files: {.github/workflows/update.yml: *updates-actions, package.json: *react}
        - files:
            .github/dependabot.yml: "updates: [{package-ecosystem: npm, directory: /}]"
            ui/package.json: '{"dependencies": {"react": "19"}}'
        - files: {.github/dependabot.yml: &npm "updates: [{package-ecosystem: npm, directory: /}]", compose.prod.yaml: "services: {db: {image: 'postgres:18'}}"}
        - files: {.github/dependabot.yml: *npm, Gemfile: "gem 'rake'"}
        - files: {.github/dependabot.yml: *npm, infra/versions.tf: "terraform { required_providers {} }"}
        - files: {.github/dependabot.yml: *npm, docs/package.json: *react}
        - files: {.github/dependabot.yml: "updates: [{package-ecosystem: npm, directory: /, allow: [dependency-name: vite]}]", package.json: *react}
        - name: a project that is no module of the one above
          files:
            .github/dependabot.yml: "updates: [{package-ecosystem: maven, directory: /}]"
            pom.xml: <project><modules><module>core</module></modules></project>
            agent/pom.xml: <project><dependencies><dependency><groupId>a</groupId><artifactId>b</artifactId></dependency></dependencies></project>
        - files: {renovate.json: '{"extends": ["docker:disable"]}', Dockerfile: FROM debian}
        - files: {renovate.json: '{"includePaths": ["ui/**"]}', package.json: *react}
        - files: {renovate.json: '{"packageRules": [{"matchDatasources": ["docker"], "enabled": false}]}', Dockerfile: FROM debian}
        - files: {renovate.json: '{"packageRules": [{"matchFileNames": ["ui/**"], "enabled": false}]}', ui/package.json: *react}
        - name: everything off, then one manager on
          files:
            renovate.json: '{"packageRules": [{"matchPackageNames": ["*"], "enabled": false}, {"matchManagers": ["gomod"], "enabled": true}]}'
            package.json: *react

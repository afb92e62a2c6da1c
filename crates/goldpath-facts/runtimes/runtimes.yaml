runtimes:
  node:
    title: Node.js
    ecosystem: npm
    names: [node, nodejs]
    files: [.nvmrc, .node-version]
    images: ["azure-functions/node:*node", "node:", "distroless/nodejs", "ubi*/nodejs-", "lambda/nodejs:", "devcontainers/*script-node:", "mhart/alpine-node:",
      "cypress/base:", "cypress/browsers:node-", "*-node:", "*nodejs:", "*:node"]
    installs: ["nodesource.com/setup_{}.x", "nodesource.com/node_{}.x", "nodesource.com/pub_{}.x", "nodejs.org/dist/v{}", "nodejs.org/download/release/v{}",
      "nvm install {}", "nvm install v{}", "fnm install {}", "install-product node {}", "pnpm env use --global {}", "pnpm env use -g {}", "dnf module *nodejs:{}",
      "mise *node@{}", "volta install *node@{}", "brew install *node@{}", "asdf install nodejs {}", "apk add *nodejs=~{}", "apk add *nodejs~={}"]
    hosts:
      netlify.toml: build.environment.NODE_VERSION
      .readthedocs.yaml: &rtd-node build.tools.nodejs
      .readthedocs.yml: *rtd-node
      serverless.yml: &serverless provider.runtime
      serverless.yaml: *serverless
      template.yaml: &sam "**.Runtime"
      template.yml: *sam
      app.yaml: runtime
      buildspec.yml: phases.install.runtime-versions.nodejs
      pnpm-workspace.yaml: useNodeVersion
    inputs:
      "*/setup-node": node-version
      volta-cli/action: node-version
      "*/features/node:*": version
      "*/setup-nsolid": node-version
      NodeTool: versionSpec
      UseNode: version
      circleci/node/*: [node-version, version]
      travis: node_js
    codenames: {argon: "4", boron: "6", carbon: "8", dubnium: "10", erbium: "12", fermium: "14", gallium: "16", hydrogen: "18", iron: "20", jod: "22", krypton: "24"}
  python:
    title: Python
    ecosystem: pypi
    release-parts: 2
    names: python
    files: [.python-version, runtime.txt]
    images: ["azure-functions/python:*python", "python:", "astral-sh/uv:*python", "pypy:", "tiangolo/*:python", "ubi*/python-", "*:python"]
    installs: ["uv python install {}", "uv python pin {}", "uv *--python {}", "uv *--python={}", "uv venv *-p {}", "uv sync *-p {}",
      "pyenv install {}", "pyenv install -s {}", "python.org/ftp/python/{}", "mise *python@{}", "conda *python={}", "mamba *python={}",
      "micromamba *python={}", "poetry env use {}", "apt-get *install* python{}", " python{}"]
    hosts:
      .readthedocs.yaml: &rtd-python build.tools.python
      .readthedocs.yml: *rtd-python
      readthedocs.yaml: *rtd-python
      readthedocs.yml: *rtd-python
      serverless.yml: *serverless
      serverless.yaml: *serverless
      template.yaml: *sam
      template.yml: *sam
      app.yaml: runtime
      buildspec.yml: phases.install.runtime-versions.python
    inputs:
      "*/setup-python": python-version
      astral-sh/setup-uv: python-version
      pdm-project/setup-pdm: python-version
      conda-incubator/setup-miniconda: python-version
      deadsnakes/action: python-version
      "*/features/python:*": version
      UsePythonVersion: versionSpec
      travis: python
    codenames: {cp38: "3.8", cp39: "3.9", cp310: "3.10", cp311: "3.11", cp312: "3.12", cp313: "3.13", cp314: "3.14", cp315: "3.15",
      "27": "2.7", "36": "3.6", "37": "3.7", "38": "3.8", "39": "3.9", "310": "3.10", "311": "3.11", "312": "3.12", "313": "3.13", "314": "3.14"}
  go:
    title: Go
    ecosystem: go
    release-parts: 2
    names: [go, golang]
    files: .go-version
    images: ["golang:", "cimg/go:", "devcontainers/go:", "prometheus/golang-builder:", "goreleaser/goreleaser-cross:", "xgo:go-", "go-toolset:",
      "*-golang:", "*:go"]
    installs: ["go.dev/dl/go{}", "golang.org/dl/go{}", "dl.google.com/go/go{}", "storage.googleapis.com/golang/go{}", "mise *go@{}",
      "brew install *go@{}", " golang-{}"]
    hosts: {.promu.yml: go.version, buildspec.yml: phases.install.runtime-versions.golang}
    inputs:
      "*/setup-go": go-version
      WillAbides/setup-go-faster: go-version
      "*/features/go:*": version
      golang/govulncheck-action: go-version-input
      GoTool: version
      circleci/go/install: version
      travis: go
  java:
    title: Java
    ecosystem: [maven, gradle]
    builds-older: true
    old-prefix: 1
    overrides: [-Djava.version, -Dmaven.compiler.release, -Dmaven.compiler.target, -PjavaVersion, -PtestJavaVersion]
    names: [java, java.runtime.version]
    files: .java-version
    images:
      - "azure-functions/java:*java"
      - "eclipse-temurin:"
      - "openjdk:"
      - "java:"
      - "adoptopenjdk:"
      - "adoptopenjdk/openjdk"
      - "amazoncorretto:"
      - "sapmachine:"
      - "ibm-semeru-runtimes:open-"
      - "azul/zulu-openjdk*:"
      - "bellsoft/liberica-open*:"
      - "openjdk/jdk:"
      - "ubi*/openjdk-"
      - "distroless/java"
      - "maven:*temurin-"
      - "maven:*corretto-"
      - "maven:*jdk-"
      - "gradle:jdk-"
      - "gradle:*jdk"
      - "tomcat:*jdk"
      - "tomcat:*jre"
      - "jetty:*jdk"
      - "jetty:*jre"
      - "bellsoft/liberica-runtime-container:jre-"
      - "bellsoft/liberica-runtime-container:jdk-"
      - "graalvm/jdk-community:"
      - "graalvm/native-image-community:"
      - "*jre:"
      - "*jdk:"
      - "*:openjdk-"
      - "*jre-openjdk"
      - "*eclipse-temurin-"
      - "*sapmachine-"
      - "*:java"
      - "*-jdk"
      - "*-jre"
    installs: ["openjdk-{}-j", "openjdk{}-j", "java-{}-openjdk", "java-{}-amazon-corretto", "temurin-{}-j", "sdk install java {}",
      "/jdk-{}", "java/GA/jdk{}", "zulu{}-j", "msopenjdk-{}", "apk add *openjdk{}"]
    hosts: {serverless.yml: *serverless, serverless.yaml: *serverless, template.yaml: *sam, template.yml: *sam,
      app.yaml: runtime}
    inputs:
      "*/setup-java": java-version
      graalvm/setup-graalvm: java-version
      oracle-actions/setup-java: release
      "*/features/java:*": version
      JavaToolInstaller: versionSpec
      travis: jdk
  dotnet:
    title: .NET
    ecosystem: nuget
    builds-older: true
    side-by-side: true
    names: [dotnet, dotnet-core]
    images: ["dotnet/sdk:", "dotnet/aspnet:", "dotnet/runtime:", "dotnet/runtime-deps:", "dotnet/core/*:", "dotnet/nightly/*:",
      "microsoft/dotnet:", "microsoft/aspnetcore*:", "lambda/dotnet:", "devcontainers/dotnet:", "azure-functions/dotnet-isolated:*isolated"]
    installs: ["dotnet-sdk-{}", "dotnet-runtime-{}", "aspnetcore-runtime-{}", "dotnet{}-sdk", "dotnet{}-runtime", "aspnetcore{}-runtime",
      "dotnet-install.sh *--channel {}", "dotnet-install.sh *--version {}", "dotnet-install.sh -c {}",
      "dotnet-install.ps1 *-Channel {}", "dotnet-install.ps1 *-Version {}", "aspnetcore --channel {}", "aspnetcore --version {}",
      "--channel {} --runtime aspnetcore", "--version {} --runtime aspnetcore"]
    hosts: {serverless.yml: *serverless, serverless.yaml: *serverless, template.yaml: *sam, template.yml: *sam,
      buildspec.yml: phases.install.runtime-versions.dotnet}
    inputs:
      "*/setup-dotnet": dotnet-version
      "*/features/dotnet:*": version
      UseDotNet: version
      DotNetCoreInstaller: version
      travis: dotnet
  spring-boot:
    title: Spring Boot
    ecosystem: [maven, gradle]
    release-parts: 2
    dependencies:
      - org.springframework.boot
      - org.springframework.boot:spring-boot-starter-parent
      - org.springframework.boot:spring-boot-dependencies
      - org.springframework.boot:spring-boot-gradle-plugin
      - org.springframework.boot:spring-boot-maven-plugin
      - org.springframework.boot:spring-boot-starter-web
      - org.springframework.boot:spring-boot-starter-webmvc
      - org.springframework.boot:spring-boot-starter-webflux
      - org.springframework.boot:spring-boot*
    variables: [springBootVersion, spring-boot.version, spring.boot.version, springboot.version, spring-boot-version, spring_boot_version, spring-boot, spring_boot, springBoot]
    drops:
      "4":
        - org.springframework.boot.actuate.health.Health
        - org.springframework.boot.autoconfigure.domain.EntityScan
        - org.springframework.boot.autoconfigure.jdbc.
        - org.springframework.boot.test.autoconfigure.orm.jpa.
        - org.springframework.boot.test.autoconfigure.web.servlet.
        - org.springframework.boot.test.mock.mockito.
        - org.springframework.boot.test.web.client.TestRestTemplate
        - org.springframework.boot.web.client.RestTemplateBuilder

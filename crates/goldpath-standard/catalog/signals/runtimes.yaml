format: 1
signals:
  runtimeSet:
    means: An image, a version file, a CI job or a program's manifest settles the version of a runtime.
    detect:
      about: a runtime version in an image, a version file, a CI job or a program's manifest
      any:
        - runtime: {kind: [product, toolchain, ci]}
        - runtime: {kind: range, is: unsupported}
    examples:
      pass:
        - files: {.nvmrc: "24"}
      fail:
        - files: {package.json: '{"engines": {"node": ">=14"}}', examples/old/.nvmrc: "14"}

  runtimeOutOfSupport:
    means: The product, its toolchain or a CI job uses a runtime whose support has ended, or a manifest allows no other.
    detect:
      about: a runtime that is out of support
      runtime: {kind: &judged [product, toolchain, ci, range], is: unsupported}
    examples:
      pass:
        - name: a job that tests before it publishes is no leg of a matrix
          files:
            package.json: '{"name": "a", "main": "a.js", "engines": {"node": ">=16"}}'
            .gitlab-ci.yml: |
              test: {image: "node:24", script: [npx jest]}
              release: {image: "node:17", script: [npx jest, npm publish]}
        - files: {Dockerfile: "ARG V=16\nFROM node:${V}-alpine"}
        - files: {.nvmrc: lts/gallium}
        - files: {.tool-versions: "python 3.8.10 # ours"}
        - files: {mise.toml: "[tools]\ngo = '1.21'"}
        - files: {.sdkmanrc: java=22.0.1-tem}
        - files: {system.properties: java.runtime.version=22}
        - files: {global.json: '{"sdk": {"version": "7.0.100"}}'}
        - files: {package.json: '{"engines": {"node": "16.x"}}'}
        - files: {.gitlab-ci.yml: "variables: {V: '3.7'}\ntest: {image: 'python:$V', script: pytest}"}
        - files:
            go.mod: &go "module a\ngo 1.21"
            main.go: package main
            .github/workflows/ci.yml: &from-go-mod |
              on: push
              jobs: {test: {steps: [{uses: actions/setup-go@v6, with: {go-version-file: go.mod}}, {run: go test}]}}
        - files:
            package.json: '{"private": true}'
            .github/workflows/ci.yml: |
              on: push
              jobs:
                test:
                  strategy: {matrix: {node: [14, 16]}}
                  steps: [{uses: actions/setup-node@v6, with: {node-version: "${{ matrix.node }}"}}, {run: npm test}]
        - name: a library is released with its lower bound
          files:
            package.json: &from-16 '{"exports": "./a.js", "engines": {"node": ">=16"}}'
            .github/workflows/ci.yml: &matrix |
              on: push
              jobs:
                test:
                  strategy: {matrix: {node: [16, 99]}}
                  steps: [{uses: actions/setup-node@v6, with: {node-version: "${{ matrix.node }}"}}, {run: npm test}]
            .github/workflows/release.yml: |
              on: workflow_dispatch
              jobs: {a: {steps: [{uses: actions/setup-node@v6, with: {node-version: 16}}, {run: npm run build}]}}
      fail:
        - name: a program is tried on a matrix
          files: {package.json: '{"private": true}', .github/workflows/ci.yml: *matrix}
        - name: a library is built with its lower bound on each change
          files:
            package.json: *from-16
            .github/workflows/ci.yml: *matrix
            .github/workflows/oldest.yml: |
              on: push
              jobs: {a: {steps: [{uses: actions/setup-node@v6, with: {node-version: 16}}, {run: npm run build}]}}
        - files: {Dockerfile: "FROM node:99", .python-version: "3.99", .nvmrc: lts/*}
        - files: {go.mod: *go, a.go: package a, .github/workflows/ci.yml: *from-go-mod}
        - files:
            package.json: &library '{"exports": "./a.js", "engines": {"node": ">=14"}}'
            .github/workflows/ci.yml: *matrix

  runtimeSetOrTried:
    means: The version of a runtime is set somewhere, beside any range that a manifest declares.
    detect:
      about: a runtime version in an image, a version file, a CI job or a program's manifest
      runtime: {kind: [product, toolchain, ci, matrix]}
    examples:
      pass:
        - files: {.github/workflows/ci.yml: *matrix}
      fail:
        - files: {package.json: *library}

  runtimesDisagree:
    means: A runtime version is outside the declared range, or is another release than the product or its toolchain uses.
    detect:
      about: a runtime version that contradicts another
      runtime: {is: inconsistent}
    examples:
      pass:
        - files: {package.json: '{"engines": {"node": ">=24"}}', .github/workflows/ci.yml: *matrix}
        - files: {.nvmrc: "22", Dockerfile: "FROM node:24"}
        - name: no SDK that can build the target
          files:
            Api/Api.csproj: &net10 <Project Sdk="Microsoft.NET.Sdk.Web"><PropertyGroup><TargetFramework>net10.0</TargetFramework></PropertyGroup></Project>
            .github/workflows/ci.yml: |
              on: push
              jobs: {a: {steps: [{uses: actions/setup-dotnet@v5, with: {dotnet-version: "8.0.x\n9.0.x"}}, {run: dotnet build}]}}
        - files: {pyproject.toml: "[project]\nrequires-python = '>=3.12'", .python-version: 3.11.9}
        - files: {pom.xml: <project><properties><java.version>21</java.version></properties></project>, Dockerfile: "FROM eclipse-temurin:17-jre"}
      fail:
        - name: an SDK that is older than any target, beside the one that builds
          files:
            Api/Api.csproj: *net10
            .github/workflows/ci.yml: |
              on: push
              jobs: {a: {steps: [{uses: actions/setup-dotnet@v5, with: {dotnet-version: "5.0.x\n10.0.x"}}, {run: dotnet build}]}}
        - files: {package.json: *library, .nvmrc: "24", .github/workflows/ci.yml: *matrix}
        - files: {go.mod: "module a\ngo 1.24.3", Dockerfile: "FROM golang:1.24"}
        - files: {a/package.json: "{}", a/.nvmrc: "22", b/package.json: "{}", b/.nvmrc: "24"}
        - files: {go.mod: "module a\ngo 1.24\ntoolchain go1.24.2", Dockerfile: "FROM golang:1.26"}
        - files: {Dockerfile: "FROM node:99", .github/workflows/ci.yml: *matrix}
        - files: {Dockerfile: "FROM maven:3-eclipse-temurin-25\nFROM eclipse-temurin:21"}

  dotnetOutOfSupport:
    means: A program, an image, global.json or a CI job uses a release of .NET whose support has ended.
    detect:
      about: a release of .NET that is out of support
      runtime: {name: dotnet, kind: *judged, is: unsupported}
    examples:
      pass:
        - files:
            Directory.Build.props: &net6 <Project><PropertyGroup><TargetFramework>net6.0</TargetFramework></PropertyGroup></Project>
            Api/Api.csproj: <Project Sdk="Microsoft.NET.Sdk.Web"/>
        - files:
            Build/Common.csproj: *net6
            Api/Api.csproj: <Project Sdk="Microsoft.NET.Sdk.Web"><Import Project="../Build/Common.csproj"/></Project>
        - name: a target that a command line may replace
          files:
            Shop.csproj: |
              <Project Sdk="Microsoft.NET.Sdk.Web"><PropertyGroup>
                <TargetFramework Condition="'$(Override)' == ''">net6.0</TargetFramework>
                <TargetFramework Condition="'$(Override)' != ''">$(Override)</TargetFramework>
              </PropertyGroup></Project>
      fail:
        - files: {Library.csproj: *net6}

  springBootOutOfSupport:
    means: A product build uses a release of Spring Boot whose free support has ended.
    detect:
      about: a release of Spring Boot that is out of support
      runtime: {name: spring-boot, is: unsupported}
    examples:
      pass:
        - files: {build.gradle: "plugins { id 'org.springframework.boot' version '3.3.0' }"}
        - files:
            pom.xml: <project><parent><groupId>org.springframework.boot</groupId><artifactId>spring-boot-starter-parent</artifactId><version>2.7.18</version></parent></project>
        - files:
            gradle.properties: springBootVersion=3.2.1
            build.gradle: |
              plugins { id 'org.springframework.boot' version "${springBootVersion}" }
        - files:
            gradle/libs.versions.toml: "[versions]\ncamel-springboot = '99.0.0'\nspringboot = '3.2.1'"
            app/build.gradle.kts: plugins { id("org.springframework.boot") version libs.versions.springboot.get() }
        - name: a variable of any name
          files:
            gradle.properties: boot_3=3.2.1
            build.gradle: "plugins { id 'org.springframework.boot' version \"${boot_3}\" }"
        - files:
            dependencies.gradle: versions.springBootVersion = "2.7.18"
            build.gradle: "apply plugin: 'org.springframework.boot'"
        - name: only a module tells
          files: {build.gradle: &old-module "dependencies { api 'org.springframework.boot:spring-boot-starter:3.2.1' }"}
      fail:
        - files: {build.gradle: "plugins { id 'org.springframework.boot' version '99.0.0' }"}
        - name: a module that lags, and a Dockerfile that does not parse
          files: {build.gradle: "plugins { id 'org.springframework.boot' version '99.0.0' }", old/build.gradle: *old-module, Dockerfile: FROM}

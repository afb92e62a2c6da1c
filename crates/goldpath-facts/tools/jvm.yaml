tools:
  mvn:
    names: [mvnw, mvnd]
    ecosystem: maven
    committed: true
    values: [-D, -s, --settings, -P, --activate-profiles, -T, --threads, -rf, -t, --toolchains]
    folder: [-f, --file]
    package: [-pl, --projects]
    every-package: ""
    options-from: [MAVEN_ARGS, MAVEN_CONFIG]
    settings: pom
    never-fails: [-Dmaven.test.failure.ignore|-DtestFailureIgnore|--fail-never|-fn]
    uses:
      - {when: "...versions:use-latest*|versions:update-properties", does: update}
      - when:
          - ...test|prepare-package|package|*integration-test|verify|install|deploy
          # The last three start a build of their own.
          - ...*surefire*:test|*surefire*:test@*|surefire-report:report|release:prepare|release:perform|spring-boot:build-image
        unless:
          - -DskipTests|-Dmaven.test.skip|-Dmaven.test.skip.exec|-D=skipTests|-D=skipTests=true|-D=maven.test.skip=true
          # A project's own switches and profiles, by their usual names.
          - -Dskip.tests|-Dskip-tests|-PskipTests|-Pskip-tests|-Pno-tests|-P=skipTests|-P=skip-tests|-P=no-tests
          - -DskipUTs|-DskipUnitTests|-Dskip.unit*|-Dskip.surefire.tests -DskipITs|-DskipIntegrationTests|-Dskip.integration*
        does: test
      - {when: "...checkstyle:check|pmd:check|spotbugs:check", does: lint}
      - {when: "...spotless:check|spring-javaformat:validate|fmt:check", does: [format, check-format]}
      - {when: "...sonar:sonar|*sonar-maven-plugin*", does: scan}
      - {when: "...*dependency-check*:check|*dependency-check*:aggregate", does: audit}
  gradle:
    names: gradlew
    settings: gradle
    ecosystem: gradle
    committed: true
    values: [-x, --exclude-task, --tests, --console, --max-workers, -I, --init-script, -b, --warning-mode]
    folder: [-p, --project-dir]
    every-package: ""
    uses:
      - {when: ...versionCatalogUpdate|useLatestVersions, does: update}
      - when: ...test|check|build|*:test|*:check|*:build|connectedCheck|*:connectedCheck|buildNeeded|buildDependents|*kover*Report|*koverVerify|*testCodeCoverageReport
        unless:
          - &no-run -m|--dry-run|--test-dry-run
          - &no-tests -x=test|-x=:test|-x=check|-xtest|-xcheck|--exclude-task=test|--exclude-task=check|-PskipTests|-Pskip.tests
        does: test
      # Plugins name a task for each source set, so not every one that ends in Test runs any.
      - when: ...*Test|*Tests|testAll|testUnit|*:testUnit
        unless: [*no-run, *no-tests, "...*assemble*Test|compile*Test|*checkstyle*Test|*pmd*Test|*spotbugs*Test|*detekt*Test|*lintKotlin*Test|*forbiddenApis*Test"]
        does: test
      # Leaving out the unit tests leaves the others in.
      - when: ...*integrationTest|*IntegrationTest|*functionalTest|*e2eTest|*testIntegration|itest|*:itest|integration|*:integration|cucumber|*:cucumber
        unless: *no-run
        does: test
      - {when: "...*checkstyle*|*detekt*|*ktlintCheck|*spotbugs*|*pmd*|lint|*:lint", does: lint}
      - {when: "...*spotlessCheck|*ktlintCheck|*checkFormat", does: [format, check-format]}
      - {when: ...sonar|sonarqube|*:sonar|*:sonarqube, does: scan}
      - {when: "...*dependencyCheckAnalyze|*dependencyCheckAggregate", does: audit}
  jbang:
    uses: {follows: script}

actions:
  gradle/gradle-build-action: gradle {arguments}
  gradle/actions/setup-gradle: gradle {arguments}
  eskatos/gradle-command-action: gradle {arguments}
  burrunan/gradle-cache-action: gradle {arguments}
  maven: mvn {goals:package} {options}
  gradle: gradle {tasks:build} {options}
  circleci/maven/test: mvn {command:verify}
  circleci/maven/with_cache: ""
  circleci/gradle/test: gradle {test_command:test}
  circleci/gradle/run: gradle {command:build}
  samuelmeuli/action-maven-publish: mvn {maven_goals_phases:deploy} {maven_args}
  # The steps of the Jenkins project's own library.
  buildplugin: mvn verify
  buildpluginwithgradle: gradle build

format: 1
signals:
  springWebDependency:
    means: A product package depends on a Spring Boot web starter, or on a server built on one.
    detect:
      about: a dependency on a Spring Boot web starter
      role: product
      except: &aside {about: samples, role: sample}
      ecosystem: [maven, gradle]
      kind: runtime
      dependency:
        - org.springframework.boot:spring-boot-starter-web
        - org.springframework.boot:spring-boot-starter-webmvc
        - org.springframework.boot:spring-boot-starter-webflux
        - org.springframework.boot:spring-boot-starter-websocket
        - org.springframework.boot:spring-boot-starter-jersey
        - org.springframework.boot:spring-boot-starter-data-rest
        - org.springframework.cloud:spring-cloud-starter-gateway*
        - org.springframework.cloud:spring-cloud-config-server
        - org.springframework.cloud:spring-cloud-starter-netflix-eureka-server
    examples:
      pass:
        - files:
            build.gradle: &web |
              dependencies { implementation 'org.springframework.boot:spring-boot-starter-web' }
        - files:
            pom.xml: |
              <project><artifactId>shop</artifactId><dependencies><dependency>
                <groupId>org.springframework.boot</groupId><artifactId>spring-boot-starter-webflux</artifactId>
              </dependency></dependencies></project>
      fail:
        - name: only for tests and in a sample
          files:
            build.gradle: "dependencies { testImplementation 'org.springframework.boot:spring-boot-starter-web' }"
            samples/shop/build.gradle: *web

  springJavaIsMain:
    means: Java, with Kotlin, is the main language.
    detect: {main-language: [java, kotlin]}
    examples:
      pass:
        - files: {src/main/java/Shop.java: "class Shop {}"}
        - files: {src/main/kotlin/Shop.kt: class Shop}
      fail:
        - files: {main.go: package main}

  springService:
    means: A package has a Spring Boot application class, and a web starter of its own or through a module that it uses.
    detect:
      all:
        - with-references: {signal: springWebDependency}
        - about: a @SpringBootApplication class
          role: product
          except: *aside
          language: [java, kotlin]
          annotation: [SpringBootApplication, SpringCloudApplication]
    examples:
      pass:
        - files: {build.gradle: *web, src/main/java/com/example/Shop.java: &app "@SpringBootApplication class Shop {}"}
        - files: {build.gradle: *web, src/main/kotlin/Shop.kt: "@SpringBootApplication\nclass Shop"}
      fail:
        - name: a library whose tests have an application
          files: {build.gradle: *web, src/test/java/Shop.java: *app}

  springBuildToolPinned:
    means: A wrapper or a version manager pins Maven or Gradle.
    detect:
      about: a Maven or Gradle wrapper
      any:
        - about: a distributionUrl in the wrapper's properties
          path: ["{maven,gradle}-wrapper.properties"]
          text: ^\s*distributionUrl\s*[=:]
        - about: a version of maven or gradle in .sdkmanrc, .tool-versions or mise.toml
          path: [.sdkmanrc, .tool-versions, "{,.}mise.toml"]
          text: ^(maven|gradle)[ ="]+\d
    examples:
      pass:
        - files: {api/.mvn/wrapper/maven-wrapper.properties: distributionUrl=https://example.com/maven-3.9.9.zip}
        - files: {.sdkmanrc: "java=21-tem\nmaven=3.9.9"}
      fail:
        - name: a script without its settings
          files: {gradlew: "#!/bin/sh", .sdkmanrc: java=21-tem}

  springJavaVersion:
    means: A Maven or Gradle build sets a Java release, target or toolchain.
    detect:
      about: a Java version in pom.xml or a Gradle script
      any:
        - about: java.version, the compiler's release or target, or a JDK toolchain in pom.xml
          path: pom.xml
          query:
            - $..properties['java.version', 'maven.compiler.release', 'maven.compiler.target']
            - $..[?@.artifactId == 'maven-compiler-plugin']..configuration['release', 'target']
            - $..toolchains.jdk.version
        - about: JavaLanguageVersion.of, jvmToolchain, sourceCompatibility, targetCompatibility or options.release in a Gradle script
          path: &gradle "*.gradle{,.kts}"
          text: ^[^/\n]*\b(JavaLanguageVersion\.of|jvmToolchain|(source|target)Compatibility|options\.release)\b
        - about: JavaLanguageVersion.of, a JavaVersion constant or jvmToolchain in buildSrc or build-logic
          path: "**/{buildSrc,build-logic}/**/*.{kt,java,groovy}"
          text: ^[^/\n]*\b(JavaLanguageVersion\.of|JavaVersion\.VERSION_|jvmToolchain)
    examples:
      pass:
        - files: {pom.xml: <project><properties><java.version>21</java.version></properties></project>}
        - files: {build.gradle.kts: "java { toolchain { languageVersion = JavaLanguageVersion.of(21) } }"}
      fail:
        - files:
            pom.xml: <project><!-- <java.version>21</java.version> --></project>
            build.gradle: // sourceCompatibility = 21

  springBootBefore3:
    means: A product build names Spring Boot 1 or 2 as its parent, BOM or plugin.
    detect:
      about: Spring Boot 1 or 2
      role: product
      except: *aside
      any:
        - about: version 1 or 2 of Spring Boot's parent or BOM, or in a property such as spring-boot.version, in pom.xml
          path: pom.xml
          query:
            - $..[?@.artifactId == 'spring-boot-starter-parent' || @.artifactId == 'spring-boot-dependencies'].version
            - $.project.properties['spring-boot.version', 'spring.boot.version', 'springboot.version']
          matches: ^[12]\.
        - about: version 1 or 2 of Spring Boot's plugin or BOM in a Gradle script
          path: *gradle
          text: ^[^/\n]*(org\.springframework\.boot['"]\)? +version[ (]+['"]|spring-boot-(gradle-plugin|dependencies):)[12]\.
        - about: a variable such as springBootVersion set to version 1 or 2 in a Gradle script, its properties or a version catalog
          path: ["*.versions.toml", gradle.properties, *gradle]
          text: (?i)^\s*(ext\.|val |def )?spring[-_.]?boot([-_.]?version)?\s*=\s*['"]?[12]\.
    examples:
      pass:
        - files:
            pom.xml: <project><parent><artifactId>spring-boot-starter-parent</artifactId><version>2.7.18</version></parent></project>
        - files: {build.gradle: "plugins { id 'org.springframework.boot' version '2.6.3' }"}
        - files: {gradle/libs.versions.toml: "[versions]\nspring-boot = '2.7.0'"}
      fail:
        - files:
            build.gradle.kts: |
              plugins {
                // id("org.springframework.boot") version "2.7.0"
                id("org.springframework.boot") version "3.5.0"
                id("io.spring.dependency-management") version "1.1.7"
              }

  springFloatingVersions:
    means: A dependency's version is a range, ends in + or is LATEST, and no Gradle lock file settles it.
    detect:
      about: a dependency version that floats
      role: product
      except: *aside
      any:
        - about: a dependency in pom.xml whose version is LATEST, RELEASE or a range
          path: pom.xml
          query: ["$..dependency.version", "$..dependency[*].version"]
          matches: ^(LATEST|RELEASE)$|^[\[(].*,
        - all:
            - about: a Gradle dependency whose version ends in +, starts with latest. or is a range
              path: [*gradle, "*.versions.toml"]
              text: ^[^/#\n]*['"][\w.-]+:[\w.-]+:([\d.]*\+|latest\.\w+|[\[(][\d.]*,[^'"]*)['"]
            - not: {path: ["*.lockfile", versions.lock, dependencies.lock]}
    examples:
      pass:
        - files: {pom.xml: "<project><dependencies><dependency><version>[1.0,)</version></dependency></dependencies></project>"}
        - files: {build.gradle: &floating "dependencies { implementation 'org.shop:money:1.+' }"}
      fail:
        - files: {build.gradle: *floating, gradle.lockfile: "org.shop:money:1.4=runtimeClasspath"}
        - name: an exact range, and a range for the JDK
          files:
            pom.xml: |
              <project>
                <dependencies><dependency><version>[1.0]</version></dependency></dependencies>
                <build><requireJavaVersion><version>[17,)</version></requireJavaVersion></build>
              </project>

  springHealthEndpoint:
    means: A package or a module that it uses has Actuator, a server that brings it, or a health route of its own.
    detect:
      about: spring-boot-starter-actuator, or a health route
      with-references:
        role: product
        any:
          - kind: runtime
            dependency:
              - "*:*spring-boot*-actuator"
              - de.codecentric:spring-boot-admin-starter-*
              - org.springframework.cloud:spring-cloud-starter-netflix-eureka-server
          - about: a route that ends in health, healthz, healthcheck, health-check, livez, readyz, liveness or readiness
            language: [java, kotlin]
            annotation: [GetMapping, RequestMapping]
            any-argument: (?i)(^|/)(health(z|-?check)?|livez|readyz|liveness|readiness)/?$
    examples:
      pass:
        - files: {build.gradle: "dependencies { runtimeOnly 'org.springframework.boot:spring-boot-starter-actuator' }"}
        - files: {src/main/java/Probe.java: 'class Probe { @GetMapping("/healthz") void up() {} }'}
      fail:
        - files:
            build.gradle: "dependencies { testImplementation 'org.springframework.boot:spring-boot-starter-actuator' }"
            src/main/java/Plans.java: 'class Plans { @GetMapping("/health-plans") void list() {} }'

  springActuatorOpen:
    means: Settings expose every Actuator endpoint, with no management port and no Spring Security.
    detect:
      all:
        - about: every Actuator endpoint exposed over HTTP
          role: product
          path: &settings "{application,bootstrap}{,-*}.{properties,yml,yaml}"
          except: &local
            - *aside
            - about: development and test profiles
              path: "*-{dev,develop,development,local,localhost,test,tests,testing,it,e2e,ci,h2,demo,example,examples,sample,samples}{,-*}.*"
          any:
            - about: management.endpoints.web.exposure.include set to * in the form of a property
              text: ^management\.endpoints\.web\.exposure\.include\s*[=:]\s*['"]?\*
            - some-file:
                path: &yaml "*.{yml,yaml}"
                all:
                  - about: an include key that starts with a quoted *
                    text: ^\s*(\S+\.)?include:[\s\[-]*['"]\*
                  # One document's keys, or the documents of a file that are not for a development profile.
                  - about: a * in web.exposure.include, outside the documents for a dev, local or test profile
                    query: $[?!search(@.spring.config.activate['on-profile'], '^(dev|local|test)')]..web.exposure.include
                    matches: \*
        - not:
            about: Spring Security, or a management.server.port
            any:
              - with-references:
                  kind: runtime
                  dependency: ["*:spring-boot-starter-security*", "*:spring-boot-starter-oauth2-*", "*:spring-security-web", "*:spring-security-config"]
              - role: product
                path: *settings
                any:
                  - about: management.server.port set in the form of a property
                    text: ^management\.server\.port\s*[=:]
                  - about: a port under management and server in YAML
                    path: *yaml
                    text: ^management:\s*\n(([ \t#].*)?\r?\n)*?[ \t]+server(\.|:\s*\n(\s+(address|base-path):.*\n)*\s+)port:\s
    examples:
      pass:
        - files: {application.properties: &open management.endpoints.web.exposure.include=*}
        - files: {application.yml: "management:\n  endpoints:\n    web:\n      exposure:\n        include: '*'\nserver:\n  port: 80\n"}
      fail:
        - files: {application-dev.properties: *open, application.properties: management.endpoints.web.exposure.include=health}
        - name: a port of its own
          files: {application.properties: *open, application.yml: "management:\n  server:\n    port: 9090\n"}
        - name: behind Spring Security
          files:
            application.properties: *open
            build.gradle: "dependencies { implementation 'org.springframework.boot:spring-boot-starter-security' }"

  springDebugSettings:
    means: Settings outside development profiles put stack traces in responses or turn on the H2 console.
    detect:
      about: stack traces in responses, or the H2 console
      role: product
      path: *settings
      except: *local
      any:
        - about: include-stacktrace set to always or on-param, or spring.h2.console.enabled to true, in the form of a property
          text: (?i)^((server|spring\.web)\.error\.include-stacktrace\s*[=:]\s*(always|on.param)|spring\.h2\.console\.enabled\s*[=:]\s*true)
        - some-file:
            path: *yaml
            all:
              - about: a nested key include-stacktrace or h2
                text: ^\s+(include-stacktrace|h2):(\s|$)
              - about: error.include-stacktrace or h2.console.enabled set to always, on-param or true, outside the documents for a dev, local or test profile
                query:
                  - $[?!search(@.spring.config.activate['on-profile'], '^(dev|local|test)')]..error['include-stacktrace']
                  - $[?!search(@.spring.config.activate['on-profile'], '^(dev|local|test)')]..h2.console.enabled
                matches: (?i)^(always|on.param|true)$
    examples:
      pass:
        - files: {application-prod.properties: server.error.include-stacktrace=always}
        - files: {application.yml: "spring:\n  h2:\n    console: {enabled: true}\n"}
      fail:
        - name: a comment, a test and a document for development
          files:
            application.properties: "# spring.h2.console.enabled=true"
            src/test/resources/application.properties: spring.h2.console.enabled=true
            application.yml: |
              server: {port: 80}
              ---
              spring:
                config: {activate: {on-profile: dev}}
                h2:
                  console: {enabled: true}

  springConfigSecrets:
    means: Settings outside development profiles give a password, secret or API key a literal value that is no stock word.
    detect:
      about: a literal password or secret
      redact: true
      role: product
      path: *settings
      except: *local
      # Eight characters with a digit, or 24 letters: plain words are the defaults of local databases.
      any:
        - about: a literal password or secret
          path: "*.properties"
          text: (?i)^[\w.-]*(password|secret|secret-?key|api-?key)[ \t]*[=:][ \t]*([\w+/=!%&*.-]{7,}\d[\w+/=!%&*@.-]*|[\w+/=!%&*.-]*\d[\w+/=!%&*@.-]{7,}|[a-z+/=]{24,})[ \t\r]*$
        - some-file:
            path: *yaml
            all:
              - about: a literal password or secret
                text: (?i)(password|secret|(secret|api)-?key):[ \t]+['"]?([\w+/=!%&*.-]*\d|[a-z+/=]{24})
              - about: a literal password or secret
                query: $[?!search(@.spring.config.activate['on-profile'], '^(dev|local|test)')]..['password', 'secret', 'client-secret', 'secret-key', 'secretKey', 'api-key', 'base64-secret', 'key-store-password']
                matches: (?i)^([\w+/=!%&*.-]{7,}\d[\w+/=!%&*@.-]*|[\w+/=!%&*.-]*\d[\w+/=!%&*@.-]{7,}|[a-z+/=]{24,})$
    examples:
      pass:
        - files: {application.properties: jwt.secret=k3Jd-9fLq0Zx7}
        - files: {application-prod.yml: "spring:\n  datasource:\n    password: k3Jd9fLq0Z\n"}
      fail:
        - name: references, cipher text, stock words, a local profile and samples
          files:
            application.properties: "a.password=${DB_PASSWORD_2}\nb.password=\nc.password=postgres\nd.secret=ENC(k3Jd9fLq0Z)"
            application.yml: "spring:\n  datasource:\n    password: '{cipher}k3Jd9fLq0Z'\n"
            bootstrap.yml: "version: @project.version@\npassword: postgres\n"
            application-local.properties: jwt.secret=k3Jd-9fLq0Zx7
            application-key-samples.properties: jwt.secret=k3Jd-9fLq0Zx7

  springRelationalDatabase:
    means: A product package depends on a starter for JPA, JDBC, R2DBC, jOOQ or MyBatis.
    detect:
      about: a starter for a relational database
      role: product
      except: *aside
      kind: runtime
      dependency:
        - "*:spring-boot-starter-data-jpa"
        - "*:spring-boot-starter-data-jdbc"
        - "*:spring-boot-starter-data-r2dbc"
        - "*:spring-boot-starter-jdbc"
        - "*:spring-boot-starter-jooq"
        - "*:mybatis*-starter"
    examples:
      pass:
        - files:
            build.gradle: &jpa |
              dependencies {
                implementation 'org.springframework.boot:spring-boot-starter-web'
                implementation 'org.springframework.boot:spring-boot-starter-data-jpa'
              }
      fail:
        - files: {build.gradle: *web}

  springMigrations:
    means: There are versioned migrations, and no setting outside development lets Hibernate change the schema.
    detect:
      role: product
      all:
        - about: Flyway, Liquibase or SQL files in a migrations folder
          any:
            - dependency: ["org.flywaydb*", "org.liquibase*", "*:spring-boot-starter-flyway", "*:spring-boot-starter-liquibase"]
            - path: ["V[0-9]*__*.sql", "**/{migration,migrations,changelog}/**/*.sql"]
        - not:
            about: a ddl-auto setting that changes the schema
            path: *settings
            except: *local
            any:
              - about: spring.jpa.hibernate.ddl-auto set to create, create-drop or update in the form of a property
                text: ^spring\.jpa\.hibernate\.ddl-auto\s*[=:]\s*(create|update)
              - some-file:
                  path: *yaml
                  all:
                    - about: a ddl-auto key whose value starts with create or update
                      text: ddl-auto:\s*['"]?(create|update)
                    - about: such a value, outside the documents for a dev, local or test profile
                      query: $[?!search(@.spring.config.activate['on-profile'], '^(dev|local|test)')]..['ddl-auto', 'hibernate.ddl-auto']
                      matches: ^(create|update)
    examples:
      pass:
        - files:
            build.gradle: &flyway "dependencies { implementation 'org.flywaydb:flyway-core' }"
            application-dev.properties: spring.jpa.hibernate.ddl-auto=update
      fail:
        - files: {src/main/resources/schema.sql: create table orders ();}
        - files: {build.gradle: *flyway, application.yml: "spring: {jpa: {hibernate: {ddl-auto: update}}}"}

  springJpaService:
    means: A service uses JPA behind a servlet stack, and takes no settings from a config server.
    detect:
      all:
        - with-references: {kind: runtime, dependency: "*:spring-boot-starter-data-jpa"}
        - with-references:
            kind: runtime
            dependency: ["*:spring-boot-starter-web", "*:spring-boot-starter-webmvc", "*:spring-boot-starter-data-rest"]
        - signal: springService
        - not:
            with-references: {dependency: ["*:spring-cloud-starter-config", "*:spring-cloud-config-client", "*:spring-cloud-starter-*-config"]}
    examples:
      pass:
        - files: {build.gradle: *jpa, src/main/java/Shop.java: *app}
      fail:
        - files: {build.gradle: *web, src/main/java/Shop.java: *app}

  springOpenInViewSet:
    means: The settings of a package, or of a module that it uses, set open-in-view either way.
    detect:
      about: spring.jpa.open-in-view in the application's settings
      with-references:
        about: open-in-view or openInView set to any value, outside a comment
        role: product
        path: *settings
        text: ^[^#\n]*\b(open-in-view|openInView)\s*[=:]
    examples:
      pass:
        - files: {application.yml: "spring:\n  jpa:\n    open-in-view: false\n"}
      fail:
        - files:
            application.properties: "# spring.jpa.open-in-view=false"
            src/test/resources/application.properties: spring.jpa.open-in-view=false

  springContextTest:
    means: A test starts a Spring Boot application or a slice of one.
    detect:
      about: a test with @SpringBootTest or a slice such as @WebMvcTest
      role: test
      any:
        - language: [java, kotlin]
          annotation: [SpringBootTest, WebMvcTest, WebFluxTest, GraphQlTest, "Data*Test", JdbcTest, JooqTest, ApplicationModuleTest]
        - about: "@SpringBootTest or a slice such as @WebMvcTest or @DataJpaTest in Groovy code"
          path: "*.groovy"
          text: ^\s*@(SpringBoot|WebMvc|WebFlux|GraphQl|Data\w+|Jdbc|Jooq|ApplicationModule)Test\b
    examples:
      pass:
        - files: {src/test/java/OrdersTest.java: "@WebMvcTest(Orders.class) class OrdersTest {}"}
        - files: {src/test/kotlin/ShopTest.kt: "@SpringBootTest\nclass ShopTest"}
      fail:
        - files: {src/test/java/ShopTest.java: "// @SpringBootTest\nclass ShopTest { @Test void adds() {} }"}

  springPrintsStackTraces:
    means: Product code calls printStackTrace with no writer.
    detect:
      about: a call of printStackTrace()
      role: product
      except: [*aside, {path: MavenWrapperDownloader.java}]
      any:
        - {language: [java, kotlin], code: $_.printStackTrace()}
        - {language: kotlin, code: "$_?.printStackTrace()"}
    examples:
      pass:
        - files: {src/main/java/com/example/Till.java: &prints "class Till { void on(Exception e) { e.printStackTrace(); } }"}
        - files: {src/main/kotlin/Till.kt: "fun on(e: Exception) { e.printStackTrace() }"}
        - files: {src/main/kotlin/Till.kt: "fun on(e: Exception) { e.cause?.printStackTrace() }"}
      fail:
        - files:
            src/main/java/Till.java: "class Till { void on(Exception e) { e.printStackTrace(writer); } }"
            src/test/java/Till.java: *prints
            samples/till/src/main/java/Till.java: *prints

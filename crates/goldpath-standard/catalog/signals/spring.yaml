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
        - org.springframework.cloud:spring-cloud-starter-netflix-zuul
        - org.springframework.boot:spring-boot-starter-tomcat
        - org.springframework.boot:spring-boot-starter-jetty
        - org.springframework.boot:spring-boot-starter-undertow
        - org.springframework.boot:spring-boot-starter-hateoas
        - org.springframework.boot:spring-boot-starter-*authorization-server
        - de.codecentric:spring-boot-admin-starter-server
        - com.vaadin:vaadin-spring-boot-starter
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
          any:
            - annotation: [SpringBootApplication, SpringCloudApplication]
            - some-file:
                all:
                  - annotation: EnableAutoConfiguration
                  - name: [SpringApplication, SpringApplicationBuilder, runApplication]
    examples:
      pass:
        - files: {build.gradle: *web, src/main/java/com/example/Shop.java: &app "@SpringBootApplication class Shop {}"}
        - files: {build.gradle: *web, src/main/kotlin/Shop.kt: "@SpringBootApplication\nclass Shop"}
        - name: the annotation's parts
          files:
            build.gradle: *web
            src/main/java/Shop.java: "@EnableAutoConfiguration class Shop { void main() { SpringApplication.run(Shop.class); } }"
      fail:
        - name: a library whose tests have an application
          files: {build.gradle: *web, src/test/java/Shop.java: *app}

  springBuildToolPinned:
    means: A wrapper or a version manager pins Maven or Gradle.
    detect:
      about: a Maven or Gradle wrapper
      except: [*aside, {role: test}]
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
        - files: {examples/shop/gradle/wrapper/gradle-wrapper.properties: distributionUrl=https://example.com/gradle-9.zip}

  springJavaVersion:
    means: A Maven or Gradle build sets a Java release, target or toolchain.
    detect:
      about: a Java version in pom.xml or a Gradle script
      except: *aside
      any:
        - about: java.version, the compiler's release or target, or a JDK toolchain in pom.xml
          path: pom.xml
          query:
            - $..properties['java.version', 'maven.compiler.release', 'maven.compiler.target', 'maven.compiler.source', 'kotlin.compiler.jvmTarget']
            - $..[?@.artifactId == 'maven-compiler-plugin']..configuration['release', 'target']
            - $..[?@.artifactId == 'kotlin-maven-plugin']..jvmTarget
            - $..toolchains.jdk.version
        - about: JavaLanguageVersion.of, jvmToolchain, jvmTarget, sourceCompatibility, targetCompatibility or options.release in a Gradle script
          path: &gradle "*.gradle{,.kts}"
          text: ^[^/\n]*\b(JavaLanguageVersion\.of|jvmToolchain|jvmTarget|(source|target)Compatibility|options\.release)\b
        - about: JavaLanguageVersion.of, a JavaVersion constant or jvmToolchain in buildSrc or build-logic
          path: "**/{buildSrc,build-logic}/**/*.{kt,java,groovy}"
          text: ^[^/\n]*\b(JavaLanguageVersion\.of|JavaVersion\.VERSION_|jvmToolchain)
    examples:
      pass:
        - files: {pom.xml: <project><properties><java.version>21</java.version></properties></project>}
        - files: {build.gradle.kts: "java { toolchain { languageVersion = JavaLanguageVersion.of(21) } }"}
        - files: {build.gradle.kts: "kotlin { compilerOptions { jvmTarget = JvmTarget.JVM_21 } }"}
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
        - about: a property in pom.xml that is LATEST or RELEASE
          path: pom.xml
          query: $.project.properties.*
          matches: ^(LATEST|RELEASE)$
        - some-file:
            path: pom.xml
            all:
              - {about: a property in pom.xml that is a range, query: $.project.properties.*, matches: '^[\[(][\d.]*,[\d. ]*[\])]$'}
              - not: {about: "the enforcer, whose ranges are for Maven and the JDK", text: <require(Maven|Java)Version>}
        - all:
            - any:
                - about: a Gradle dependency whose version ends in +, starts with latest. or is a range
                  path: [*gradle, "*.versions.toml"]
                  text: ^[^/#\n]*['"][\w.-]+:[\w.-]+:([\d.]*\+|latest\.\w+|[\[(][\d.]*,[^'"]*)(:\w+|@\w+)?['"]
                - about: such a version on its own, in a Gradle script, its properties or a version catalog
                  path: [*gradle, "*.versions.toml", gradle.properties]
                  text: (?i)^[^/#\n]*version['"]?[ \t]*[=:( ][ \t]*['"]?([\d.]+\+|latest\.(release|integration))(['"]|[ \t]*$)
                - about: such a version under [versions] in a version catalog
                  path: "*.versions.toml"
                  query: $.versions.*
                  matches: ^([\d.]*\+|latest\.\w+|[\[(][\d.]*,.*)$
            - not: {path: [gradle.lockfile, "**/dependency-locks/*.lockfile", versions.lock, dependencies.lock]}
    examples:
      pass:
        - files: {pom.xml: "<project><dependencies><dependency><version>[1.0,)</version></dependency></dependencies></project>"}
        - files: {build.gradle: &floating "dependencies { implementation 'org.shop:money:1.+' }"}
        - files: {build.gradle: "dependencies { implementation group: 'org.shop', name: 'money', version: '1.+' }"}
        - files: {gradle/libs.versions.toml: "[versions]\nmoney = '1.+'"}
        - files: {pom.xml: "<project><properties><money.version>[1.0,2.0)</money.version></properties></project>"}
        - name: a lock of the settings alone
          files: {build.gradle: *floating, settings-gradle.lockfile: empty=incomingCatalogForLibs0}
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
    means: >-
      A package or a module that it uses has a health route of its own, or Actuator with no setting that hides its health
      endpoint.
    detect:
      about: spring-boot-starter-actuator, or a health route
      role: product
      any:
        - all:
            - with-references:
                kind: runtime
                dependency:
                  - "*:*spring-boot*-actuator"
                  - de.codecentric:spring-boot-admin-starter-*
                  - org.springframework.cloud:spring-cloud-starter-netflix-eureka-server
                  - org.springframework.modulith:spring-modulith-starter-insight
            - not:
                path: &settings "{application,bootstrap}{,-*}.{properties,yml,yaml}"
                any:
                  - about: the health endpoint or the management port turned off
                    setting:
                      key: [management.endpoint.health.enabled, management.endpoint.health.access, management.server.port]
                      matches: ^(false|none|-1)$
                      except-profile: &local (^|[-_.& ])(dev(elop(ment)?)?|local(host)?|\w*test(s|ing)?|it|e2e|ci|h2|demo\w*|examples?|samples?)($|[-_.& \d])|^!prod
                      in-effect-for: &production ^prod(uction)?$
                  - all:
                      - about: a list of exposed endpoints
                        setting: {key: &exposed management.endpoints.web.exposure.include, except-profile: *local}
                      - not:
                          about: health, * or a variable in that list
                          setting: {key: *exposed, matches: 'health|[*$]', except-profile: *local}
        - with-references:
            language: [java, kotlin]
            some-file:
              all:
                - any:
                    - about: a route such as /health, /healthz, /health/live, /readyz or /ping
                      annotation: [GetMapping, RequestMapping, Path]
                      any-argument: &probe (?i)(^|/)(health(z|[-_]?check)?|livez|readyz|liveness|readiness|(is[-_]?)?alive)(/(live|ready|check|status|ping))?/?$|^/?(api/|internal/)?(v\d/)?ping/?$
                    - {about: such a route in a router function, call: GET, argument: *probe}
                - not: {annotation: FeignClient}
    examples:
      pass:
        - files: {build.gradle: &actuator "dependencies { runtimeOnly 'org.springframework.boot:spring-boot-starter-actuator' }"}
        - files: {build.gradle: *actuator, application.yml: "management.endpoints.web.exposure.include: [info, health]"}
        - files: {src/main/java/Probe.java: 'class Probe { @GetMapping({"/healthz", "/"}) void up() {} }'}
        - files:
            src/main/kotlin/Probe.kt: |
              const val API = "/api"
              class Probe {
                @GetMapping("$API/ping")
                fun up() = "pong"
              }
        - files: {src/main/kotlin/Routes.kt: 'fun routes() = router { GET("/health/live") { ok().build() } }'}
      fail:
        - files:
            build.gradle: "dependencies { testImplementation 'org.springframework.boot:spring-boot-starter-actuator' }"
            src/main/java/Plans.java: 'class Plans { @GetMapping("/health-plans") void list() {} }'
        - name: the route of another service
          files: {src/main/java/Bank.java: '@FeignClient("bank") interface Bank { @GetMapping("/health") void up(); }'}
        - files: {build.gradle: *actuator, application.properties: management.endpoint.health.enabled=false}
        - files: {build.gradle: *actuator, application.properties: management.endpoints.web.exposure.include=prometheus}

  springActuatorOpen:
    means: Settings expose every Actuator endpoint, with no management port and no Spring Security that guards them.
    detect:
      role: product
      except: *aside
      all:
        - with-references:
            about: every Actuator endpoint exposed over HTTP
            path: *settings
            setting: {key: *exposed, matches: \*, except-profile: *local, in-effect-for: *production}
        - not:
            about: Spring Security, or a management.server.port
            any:
              - with-references:
                  about: a management.server.port
                  path: *settings
                  setting: {key: management.server.port, unless: '^(\$\{server\.port\}|8080)?$', except-profile: *local}
              - all:
                  - with-references:
                      kind: runtime
                      dependency: ["*:spring-boot-starter-security*", "*:spring-boot-starter-oauth2-*", "*:spring-security-web", "*:spring-security-config"]
                  - not:
                      with-references:
                        about: permitAll for /actuator/** or for any endpoint
                        any:
                          - about: permitAll() after /actuator/** or toAnyEndpoint()
                            language: [java, kotlin]
                            code: $PATHS.permitAll()
                            where:
                              PATHS: {matches: '("/actuator/\*\*"[^()]*|toAnyEndpoint\(\)\s*)\)\z'}
                          - about: the same in Kotlin's authorize
                            language: kotlin
                            code: authorize($PATHS, permitAll)
                            where:
                              PATHS: {matches: '"/actuator/\*\*"|toAnyEndpoint\(\)$'}
    examples:
      pass:
        - files: {application.properties: &open management.endpoints.web.exposure.include=*}
        - files: {application.yml: "management:\n  endpoints.web:\n    exposure.include: '*'\nserver:\n  port: 80\n"}
        - name: a port for development only
          files: {application.properties: *open, application-dev.properties: management.server.port=9090}
        - name: Spring Security lets everyone in
          files:
            application.properties: *open
            build.gradle: &security "dependencies { implementation 'org.springframework.boot:spring-boot-starter-security' }"
            src/main/java/Rules.java: 'class Rules { void on(Http http) { http.requestMatchers("/actuator/**", "/").permitAll(); } }'
        - files:
            application.properties: *open
            build.gradle: *security
            src/main/kotlin/Rules.kt: 'fun rules() = http { authorize("/actuator/**", permitAll) }'
      fail:
        - files: {application-dev.properties: *open, application.properties: &closed management.endpoints.web.exposure.include=health}
        - name: production replaces the list
          files: {application.properties: *open, application-prod.properties: *closed}
        - name: a port of its own
          files: {application.properties: *open, application.yml: "management:\n  server:\n    port: 9090\n"}
        - name: behind Spring Security
          files:
            application.properties: *open
            build.gradle: *security
            src/main/java/Rules.java: 'class Rules { void on(Http http) { http.matchers("/actuator/**").hasRole("A").matchers("/").permitAll(); } }'

  springDebugSettings:
    means: Settings outside development profiles put stack traces in responses or turn on the H2 console.
    detect:
      about: stack traces in responses, or the H2 console
      role: product
      path: *settings
      except: *aside
      setting:
        key: [server.error.include-stacktrace, spring.web.error.include-stacktrace, spring.h2.console.enabled]
        matches: ^(\$\{[^:}]+:)?(always|on.?(trace.?)?param|true)\b
        except-profile: *local
        in-effect-for: *production
    examples:
      pass:
        - files: {application-prod.properties: server.error.include-stacktrace=always}
        - files: {application.yml: "spring:\n  h2:\n    console: {enabled: true}\n"}
        - files: {application.yml: "server.error:\n  includeStacktrace: ${TRACES:ALWAYS}\n"}
      fail:
        - name: production turns it off
          files: {application.properties: spring.h2.console.enabled=true, application-prod.yml: "spring.h2.console.enabled: false"}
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

  springRelationalDatabase:
    means: A product package depends on a starter for JPA, JDBC, R2DBC, jOOQ or MyBatis, or on a database driver.
    detect:
      about: a starter or driver for a relational database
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
        - org.springframework.data:spring-data-jpa
        - org.hibernate*:hibernate-core
        - org.jetbrains.exposed:*
        - org.postgresql:*postgresql
        - "*:mysql-connector-j*"
        - org.mariadb*:*
        - com.microsoft.sqlserver:mssql-jdbc
        - com.oracle*:ojdbc*
        - org.xerial:sqlite-jdbc
    examples:
      pass:
        - files:
            build.gradle: &jpa |
              dependencies {
                implementation 'org.springframework.boot:spring-boot-starter-web'
                implementation 'org.springframework.boot:spring-boot-starter-data-jpa'
              }
        - files: {build.gradle: "dependencies { runtimeOnly 'com.mysql:mysql-connector-j' }"}
      fail:
        - files: {build.gradle: *web}

  springMigrations:
    means: >-
      Something runs versioned migrations, and no setting outside development lets Hibernate change the schema. From
      Spring Boot 4 on, Flyway and Liquibase run at start-up only with their starter.
    detect:
      role: product
      except: *aside
      all:
        - about: Flyway, Liquibase or SQL files in a migrations folder
          any:
            - all:
                - any:
                    - dependency: ["*:spring-boot-starter-flyway", "*:spring-boot-starter-liquibase", "*:spring-boot-flyway", "*:spring-boot-liquibase"]
                    - all:
                        - &library {kind: runtime, dependency: ["org.flywaydb*:*", "org.liquibase*:*", "*:spring-boot-starter-flyway", "*:spring-boot-starter-liquibase"]}
                        - not:
                            about: such a library with Spring Boot 4 or later
                            all: [*library, {runtime: {name: spring-boot, version: ">=4"}}]
                - not:
                    about: Flyway or Liquibase turned off in the settings for every profile or for production
                    path: "{application,bootstrap}{,-prod,-production}.{properties,yml,yaml}"
                    setting:
                      key: [spring.flyway.enabled, spring.liquibase.enabled]
                      matches: ^false$
                      except-profile: *local
                      in-effect-for: *production
            - about: a build plugin that runs them
              dependency: [org.flywaydb.flyway, "org.flywaydb:flyway-maven-plugin", org.liquibase.gradle, "org.liquibase:liquibase-maven-plugin"]
            - about: code that runs them
              language: [java, kotlin]
              any: [{call: Flyway.configure}, {creates: [Flyway, Liquibase, "*SpringLiquibase"]}]
            - about: scripts for a tool outside the build
              all:
                - path: ["V[0-9]*__*.sql", "**/{migration,migrations,changelog}/**/*.sql"]
                - not: *library
        - not:
            about: a ddl-auto setting that changes the schema
            path: *settings
            setting:
              key: ["spring.jpa.hibernate.ddl-auto", "*hibernate.hbm2ddl.auto"]
              matches: ^(\$\{[^:}]+:)?(create|update)
              except-profile: *local
              in-effect-for: *production
    examples:
      pass:
        - files:
            build.gradle: &flyway "dependencies { implementation 'org.flywaydb:flyway-core' }"
            application-dev.properties: spring.jpa.hibernate.ddl-auto=update
        - name: production replaces the setting
          files:
            build.gradle: *flyway
            application.properties: spring.jpa.hibernate.ddl-auto=update
            application-prod.properties: spring.jpa.hibernate.ddl-auto=validate
        - files:
            build.gradle: "dependencies { implementation 'org.springframework.boot:spring-boot-starter-flyway' }"
            pom.xml: &boot4 |
              <project><parent>
                <groupId>org.springframework.boot</groupId><artifactId>spring-boot-starter-parent</artifactId><version>4.0.1</version>
              </parent></project>
        - files:
            build.gradle: *flyway
            pom.xml: *boot4
            src/main/kotlin/Schema.kt: fun migrate() = Flyway.configure().load().migrate()
        - files: {db/migrations/001_orders.sql: &table create table orders ();}
      fail:
        - files: {src/main/resources/schema.sql: *table}
        - files: {build.gradle: *flyway, application.yml: "spring: {jpa: {hibernate: {ddl-auto: update}}}"}
        - files: {build.gradle: *flyway, application.properties: spring.flyway.enabled=false}
        - name: Spring Boot 4 without the starter
          files: {build.gradle: *flyway, pom.xml: *boot4, src/main/resources/db/migration/V1__orders.sql: *table}
        - files: {build.gradle: "dependencies { implementation 'org.liquibase:liquibase-core' }", pom.xml: *boot4}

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
        about: that setting with any value, outside development profiles
        role: product
        path: *settings
        setting: {key: spring.jpa.open-in-view, except-profile: *local}
    examples:
      pass:
        - files: {application.yml: "spring:\n  jpa:\n    open-in-view: false\n"}
      fail:
        - files:
            application.properties: "# spring.jpa.open-in-view=false"
            src/test/resources/application.properties: spring.jpa.open-in-view=false
            application-dev.properties: spring.jpa.open-in-view=false
        - name: under the wrong key
          files: {application.yml: "spring: {jpa: {hibernate: {open-in-view: false}}}"}

  springContextTest:
    means: A test starts a Spring Boot application or a slice of one.
    detect:
      about: a test with @SpringBootTest or a slice such as @WebMvcTest
      role: test
      except: *aside
      any:
        - language: [java, kotlin]
          some-file:
            all:
              - annotation: [SpringBootTest, WebMvcTest, WebFluxTest, GraphQlTest, "Data*Test", JdbcTest, JooqTest, MybatisTest, RestClientTest, JsonTest, ApplicationModuleTest]
              - not: {about: "@Disabled or @Ignore on the whole class", text: '^@(Disabled|Ignore)\b'}
        - about: "@SpringBootTest or a slice such as @WebMvcTest or @DataJpaTest in Groovy code"
          path: "*.groovy"
          text: ^\s*@(SpringBoot|WebMvc|WebFlux|GraphQl|Data\w+|Jdbc|Jooq|ApplicationModule)Test\b
    examples:
      pass:
        - files: {src/test/java/OrdersTest.java: "@WebMvcTest(Orders.class) class OrdersTest {}"}
        - files: {src/test/kotlin/ShopTest.kt: "@SpringBootTest\nclass ShopTest"}
      fail:
        - files: {src/test/java/ShopTest.java: "// @SpringBootTest\nclass ShopTest { @Test void adds() {} }"}
        - files: {src/test/kotlin/ShopTest.kt: "@Disabled\n@SpringBootTest\nclass ShopTest"}

  springPrintsStackTraces:
    means: Product code calls printStackTrace with no writer.
    detect:
      about: a call of printStackTrace()
      role: product
      except: [*aside, {path: [MavenWrapperDownloader.java, "**/{buildSrc,build-logic}/**"]}]
      any:
        - language: [java, kotlin]
          code: [$_.printStackTrace(), $_.printStackTrace(System.err), $_.printStackTrace(System.out)]
        - {language: java, code: "Throwable::printStackTrace"}
        - {language: kotlin, code: "$_?.printStackTrace()"}
    examples:
      pass:
        - files: {src/main/java/com/example/Till.java: &prints "class Till { void on(Exception e) { e.printStackTrace(); } }"}
        - files: {src/main/kotlin/Till.kt: "fun on(e: Exception) { e.printStackTrace() }"}
        - files: {src/main/kotlin/Till.kt: "fun on(e: Exception) { e.cause?.printStackTrace() }"}
        - files: {src/main/java/Till.java: "class Till { void on(Exception e) { e.printStackTrace(System.err); } }"}
        - files: {src/main/java/Till.java: "class Till { void on(Job job) { job.onError(Throwable::printStackTrace); } }"}
      fail:
        - files:
            src/main/java/Till.java: "class Till { void on(Exception e) { e.printStackTrace(writer); } }"
            src/test/java/Till.java: *prints
            buildSrc/src/main/java/Till.java: *prints
            samples/till/src/main/java/Till.java: *prints

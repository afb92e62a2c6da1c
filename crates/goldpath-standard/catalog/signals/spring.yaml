format: 1
signals:
  springWebDependency:
    means: A product package depends on a Spring Boot web starter or on a server built on one, or has controllers beside Boot's plugin or settings.
    detect:
      about: a dependency on a Spring Boot web starter
      role: product
      except: &aside {about: samples, role: sample}
      any:
        - about: a dependency on a Spring Boot web starter
          ecosystem: [maven, gradle]
          kind: runtime
          dependency:
            - org.springframework.boot:spring-boot-starter-web
            - org.springframework.boot:spring-boot-starter-webmvc
            - org.springframework.boot:spring-boot-starter-webflux
            - org.springframework.boot:spring-boot-webmvc
            - org.springframework.boot:spring-boot-webflux
            - org.springframework.boot:spring-boot-starter-websocket
            - org.springframework.boot:spring-boot-starter-jersey
            - com.netflix.graphql.dgs:*-starter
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
            - com.linecorp.armeria:armeria-spring-boot*
            - org.apache.cxf:cxf-spring-boot-starter-jax*
            - "*:resteasy*-spring-boot-starter"
            - org.springframework.boot:spring-boot-starter-web-services
            - org.springframework.boot:spring-boot-starter-webservices
            - org.springframework.cloud:spring-cloud-starter-netflix-hystrix-dashboard
        # The starter can come with a library or a parent from elsewhere.
        - about: controllers in a build that Spring Boot's plugin packs
          all:
            - dependency: [org.springframework.boot, "org.springframework.boot:spring-boot-maven-plugin"]
            - {language: [java, kotlin], annotation: [RestController, RequestMapping, GetMapping]}
        - about: controllers beside an application's settings
          all:
            - path: "**/src/main/resources/{,config/}{application,bootstrap}.{properties,yml,yaml}"
            - {language: [java, kotlin], annotation: RestController}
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
        - files:
            build.gradle: 'plugins { id ''org.springframework.boot'' version ''4.0.0'' }'
            src/main/java/Orders.java: '@RestController class Orders {}'
        - {name: a module without its starter, files: {build.gradle: "dependencies { api 'org.springframework.boot:spring-boot-webmvc' }"}}
        - name: all of Spring Boot comes with a parent
          files:
            pom.xml: &house <project><parent><groupId>org.house</groupId><artifactId>service-parent</artifactId></parent></project>
            src/main/resources/application.yml: ""
            src/main/java/Orders.java: '@RestController class Orders {}'
      fail:
        - name: only for tests and in a sample
          files:
            build.gradle: "dependencies { testImplementation 'org.springframework.boot:spring-boot-starter-web' }"
            samples/shop/build.gradle: *web

  springBootFromElsewhere:
    means: >-
      A build names neither Spring Boot's parent, nor its BOM, nor its Gradle plugin. Usually an organisation's parent or
      plugin stands in for them, and brings dependencies that cannot be seen.
    detect:
      all:
        - manifest: [maven, gradle]
        - not:
            any:
              - here-or-above: &own-boot
                  dependency:
                    - org.springframework.boot
                    - org.springframework.boot:spring-boot-gradle-plugin
                    - org.springframework.boot:spring-boot-starter-parent
                    - org.springframework.boot:spring-boot-dependencies
                    - org.springframework.cloud:spring-cloud-starter-parent
              - with-references: *own-boot
    examples:
      pass:
        - files: {pom.xml: *house}
        - files: {build.gradle: "plugins { id 'org.house.service' version '3.0' }"}
      fail:
        - files: {build.gradle: &boot "plugins { id 'org.springframework.boot' version '4.0.0' }"}
        - {package: shop, files: {build.gradle: *boot, shop/build.gradle: *web}}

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
    means: >-
      A package has a Spring Boot application class, and a web starter or controllers of its own or in a module that it
      uses. One that turns its web server off is none, and neither is a demo or a mock beside another application.
    detect:
      all:
        - manifest: [maven, gradle]
        - &application
          about: a @SpringBootApplication class
          role: product
          except: *aside
          any:
            - {language: [java, kotlin], annotation: [SpringBootApplication, SpringCloudApplication]}
            - {language: [java, kotlin], call: [SpringApplication.run, runApplication]}
            - language: [java, kotlin]
              all:
                - annotation: [EnableAutoConfiguration, SpringBootConfiguration]
                - name: [SpringApplication, SpringApplicationBuilder, runApplication]
            - about: a main function that starts Spring Boot
              language: [java, kotlin]
              some-file:
                all:
                  - name: [SpringApplication, SpringApplicationBuilder]
                  - &main {about: a main function, text: '(void|fun) main\('}
            - {about: such a class in Groovy, path: "**/src/main/**/*.groovy", text: '^@SpringBootApplication|^import org\.springframework\.boot\.(builder\.)?SpringApplication'}
        - any:
            - with-references: {signal: springWebDependency}
            - with-references: {role: product, kind: runtime, dependency: "org.springframework:spring-webmvc"}
            # The starter can come with a library or a parent from elsewhere.
            - with-references: {role: product, except: *aside, language: [java, kotlin], annotation: [RestController, Controller]}
        - not:
            about: no web server, or a demo or a mock beside another application
            any:
              - about: web-application-type set to none
                path: "/src/main/resources/{,config/}application.{properties,yml,yaml}"
                setting: &no-server {key: spring.main.web-application-type, matches: ^none$, except-profile: .}
              - about: no web starter or controller of its own, and the server turned off in code or by a module that it uses
                all:
                  - not: {any: [{signal: springWebDependency}, {role: product, language: [java, kotlin], annotation: [RestController, Controller]}]}
                  - any:
                      - {about: WebApplicationType.NONE, role: product, path: "*{app,application,main,cli}.{java,kt}", text: '^[^/*\n]*WebApplicationType\.NONE'}
                      - with-references: {role: product, path: "*{application,defaults}.{properties,yml,yaml}", setting: *no-server}
              - all:
                  - path: ["/pom.xml", "/*.gradle{,.kts}"]
                    all: [&demo {about: a module named as a demo or a mock, folder: '[_-](demo|example|sample)s?/|[/-](mock|stub)-?(server|service)s?/'}]
                  - in-repository: {except: *demo, all: [*application]}
    examples:
      pass:
        - files: {build.gradle: *web, src/main/java/com/example/Shop.java: &app "@SpringBootApplication class Shop {}"}
        - files: {build.gradle: *web, src/main/kotlin/Shop.kt: "@SpringBootApplication\nclass Shop"}
        - name: the annotation's parts
          files:
            build.gradle: *web
            src/main/java/Shop.java: "@EnableAutoConfiguration class Shop { void main() { SpringApplication.run(Shop.class); } }"
        - name: a starter that comes with a library
          files: {build.gradle: "", src/main/java/Shop.java: *app, src/main/java/Orders.java: "@RestController class Orders {}"}
        - {name: an annotation of its own, files: {build.gradle: *web, src/main/java/Shop.java: "@House class Shop { void main() { SpringApplication.run(Shop.class); } }"}}
        - name: such an annotation and a static import
          files:
            build.gradle: *web
            src/main/java/Shop.java: "import static org.springframework.boot.SpringApplication.run;\n@House class Shop { void main() { run(Shop.class); } }"
        - files: {build.gradle: *web, src/main/java/Shop.java: "@House class Shop { void main() { new SpringApplicationBuilder(Shop.class).run(); } }"}
        - files: {build.gradle: *web, src/main/groovy/Shop.groovy: "@SpringBootApplication\nclass Shop {}"}
        - {name: a demo that is the only application, package: shop-demo, files: {shop-demo/build.gradle: *web, shop-demo/src/main/java/Demo.java: *app}}
      fail:
        - name: a library whose tests have an application
          files: {build.gradle: *web, src/test/java/Shop.java: *app}
        - files: {build.gradle: *web, src/main/java/Job.java: *app, src/main/resources/application.properties: spring.main.web-application-type=none}
        - package: shop-demo
          files: {shop-demo/build.gradle: *web, shop-demo/src/main/java/Demo.java: *app, shop/build.gradle: *web, shop/src/main/java/Shop.java: *app}
        - files:
            pom.xml: '<project><dependencies><dependency><groupId>org.springframework</groupId><artifactId>spring-webmvc</artifactId></dependency></dependencies></project>'
            src/main/java/SyncApplication.java: '@SpringBootApplication class SyncApplication { void run() { builder.web(WebApplicationType.NONE).run(); } }'

  springBuildToolPinned:
    means: A wrapper or a version manager pins Maven or Gradle.
    detect:
      about: a Maven or Gradle wrapper
      except:
        - *aside
        - role: test
        - &android {about: the build of a mobile app, path: ["**/android/{app,gradle}/**", "**/android/*.{gradle,gradle.kts,properties}"]}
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
        - files: {mobile/android/gradle/wrapper/gradle-wrapper.properties: distributionUrl=https://example.com/gradle-9.zip}

  springJavaVersion:
    means: A Maven or Gradle build sets a Java release, target or toolchain.
    detect:
      about: a Java version in pom.xml or a Gradle script
      except: [*aside, *android]
      any:
        - about: java.version, the compiler's release or target, or a JDK toolchain in pom.xml
          path: pom.xml
          query:
            - $..properties['java.version', 'maven.compiler.release', 'maven.compiler.target', 'maven.compiler.source', 'kotlin.compiler.jvmTarget']
            - $.project.properties['java-version', 'javaVersion', 'java.release', 'jdk.version', 'project.build.targetJdk']
            - $.project.properties['version.java', 'jdk.release.version', 'java.release.version', 'java.target.version', 'target.java.version']
            - $..[?@.artifactId == 'maven-compiler-plugin']..configuration['release', 'target', 'source']
            - $..[?@.artifactId == 'kotlin-maven-plugin']..jvmTarget
            - $..toolchains.jdk.version
        - about: JavaLanguageVersion.of, jvmToolchain, jvmTarget, sourceCompatibility, targetCompatibility or options.release in a Gradle script
          path: &gradle "*.gradle{,.kts}"
          text: ^[^/\n]*\b(JavaLanguageVersion\.of|jvmToolchain|jvmTarget|(source|target)Compatibility|options\.release)\b
        - about: the compiler's release in a Gradle script
          path: *gradle
          text: ^[ \t]*release( = |\.set\()\d|^[^/\n]*['"]--release['"]
        - about: sourceCompatibility or targetCompatibility in gradle.properties
          path: gradle.properties
          text: ^[ \t]*(source|target)Compatibility\s*[=:]
        - about: an assertion on the running JDK in a Gradle script
          path: *gradle
          text: ^[ \t]*(assert|require|check)[ (]+JavaVersion\.current\(\)
        - about: JavaLanguageVersion.of, a JavaVersion constant or jvmToolchain in buildSrc or build-logic
          path: "**/{buildSrc,build-logic,buildLogic,build-conventions,gradle/plugins}/**/*.{kt,java,groovy}"
          text: ^[^/\n]*\b(JavaLanguageVersion\.of|JavaVersion\.VERSION_|jvmToolchain|JvmTarget\.|options\.release)
    examples:
      pass:
        - files: {pom.xml: <project><properties><java.version>21</java.version></properties></project>}
        - files: {build.gradle.kts: "java { toolchain { languageVersion = JavaLanguageVersion.of(21) } }"}
        - files: {build.gradle.kts: "kotlin { compilerOptions { jvmTarget = JvmTarget.JVM_21 } }"}
        - files: {gradle.properties: targetCompatibility=21}
        - files: {pom.xml: <project><properties><version.java>21</version.java></properties></project>}
        - files: {gradle/plugins/src/main/kotlin/Java.kt: "fun Project.java() = kotlin.jvmToolchain(21)"}
        - files: {build.gradle: assert JavaVersion.current().isCompatibleWith(JavaVersion.VERSION_21)}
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
    means: A dependency's version is a range, ends in +, is LATEST or, in Gradle, a snapshot, and no Gradle lock file settles it.
    detect:
      about: a dependency version that floats
      except: [*aside, *android, {about: builds that tests use as input, path: "**/src/{test,it,*Test}/**"}]
      any:
        - about: a dependency in pom.xml whose version is LATEST, RELEASE or a range
          path: pom.xml
          query: ["$..dependency.version", "$..dependency[*].version"]
          matches: ^(LATEST|RELEASE)$|^[\[(].*,
        - about: a parent or a plugin in pom.xml with such a version
          path: pom.xml
          query: [$.project.parent.version, "$..plugin.version", "$..plugin[*].version"]
          matches: ^(LATEST|RELEASE)$|^[\[(].*,
        - about: a property in pom.xml that is LATEST or RELEASE
          path: pom.xml
          query: $.project.properties.*
          matches: ^(LATEST|RELEASE)$
        - some-file:
            path: pom.xml
            all:
              - {about: a property in pom.xml that is a range, query: $.project.properties.*, matches: '^[\[(](\d[\w.-]*)?, ?(\d[\w.-]*)? ?[\])]$'}
              - not: {about: "the enforcer, with a property for the range of Maven or the JDK", query: "$..['requireMavenVersion', 'requireJavaVersion'].version", matches: '\$\{'}
        - all:
            - any:
                - about: a Gradle dependency whose version ends in +, starts with latest. or is a range
                  path: [*gradle, "*.versions.toml", &constants "**/buildSrc/src/main/**/*.{kt,groovy}"]
                  text: ^[^/#*\n]*['"][\w.-]+:[\w.-]+:([\w.${}-]*\+|latest\.\w+|[\[\](][\d.]*,[^'"]*)(:\w+|@\w+)?['"]
                - about: a snapshot of another project
                  path: *gradle
                  text: ^[^/#*\n]*(['"][\w.-]+:[\w.-]+:|\bname:.*\bversion:\s*['"])\d[\w.-]*-SNAPSHOT['"]
                - about: such a version on its own, in a Gradle script, its properties or a version catalog
                  path: [*gradle, "*.versions.toml", gradle.properties]
                  text: (?i)^[^/#\n]*version['"]?[ \t]*[=:( ][ \t]*['"]?([\d.]+\+|latest\.(release|integration))(['"]|[ \t]*$)
                - about: a range or a lone + as a version, or a constraint that ends in +
                  path: [*gradle, "*.versions.toml"]
                  text: ^[^/#\n]*([vV]ersion[ \t]*[=:( ][ \t]*['"](\+|[\[(]\d[\d.]*,[\d. ]*[\[\])])|(strictly|require|prefer)[ =(]+['"][\d.]+\+)['"]
                - about: such a version in a variable of any name
                  path: [*gradle, gradle.properties, *constants]
                  text: ^[^/#\n]*[=:][ \t]*(['"](\d[\d.]*\.\+|latest\.(release|integration))['"]|\d[\d.]*\.\+\s*$)
                - about: such a version under [versions] in a version catalog
                  path: "*.versions.toml"
                  query: $.versions.*
                  matches: ^([\d.]*\+|latest\.\w+|[\[(][\d.]*,.*)$
            - not: {path: [gradle.lockfile, "**/dependency-locks/*.lockfile", versions.lock, dependencies.lock]}
    examples:
      pass:
        - {name: a snapshot, files: {build.gradle: "dependencies { implementation 'com.acme:money:1.2-SNAPSHOT' }"}}
        - {name: a snapshot in parts, files: {build.gradle: "implementation group: 'com.acme', name: 'money', version: '1.2-SNAPSHOT'"}}
        - files: {pom.xml: "<project><dependencies><dependency><version>[1.0,)</version></dependency></dependencies></project>"}
        - files: {build.gradle: &floating "dependencies { implementation 'org.shop:money:1.+' }"}
        - files: {build.gradle: "dependencies { implementation group: 'org.shop', name: 'money', version: '1.+' }"}
        - files: {gradle/libs.versions.toml: "[versions]\nmoney = '1.+'"}
        - files: {pom.xml: "<project><properties><money.version>[1.0,2.0)</money.version></properties></project>"}
        - files: {build.gradle: "dependencies { api group: 'org.shop', name: 'money', version: '[1.0,2.0)' }"}
        - files: {build.gradle: "dependencies { api group: 'org.shop', name: 'money', version: '+' }"}
        - files: {build.gradle.kts: 'dependencies { api("org.shop:money") { version { strictly("1.+") } } }'}
        - files: {pom.xml: "<project><properties><money.version>[1.0.RELEASE,2.0-M1)</money.version></properties></project>"}
        - files: {dependencies.gradle: "ext { revMoney = '1.+' }"}
        - files: {pom.xml: "<project><parent><version>RELEASE</version></parent></project>"}
        - name: a lock of the settings alone
          files: {build.gradle: *floating, settings-gradle.lockfile: empty=incomingCatalogForLibs0}
        - files: {build.gradle: 'dependencies { implementation "org.shop:money:${major}.+" }'}
        - files: {buildSrc/src/main/kotlin/Versions.kt: 'const val money = "1.+"'}
        - name: a range beside the enforcer's own
          files:
            pom.xml: |
              <project>
                <properties><money.version>[1.0,2.0)</money.version></properties>
                <build><requireJavaVersion><version>[17,)</version></requireJavaVersion></build>
              </project>
      fail:
        - {name: the project's own snapshot, files: {build.gradle: "version = '1.2-SNAPSHOT'"}}
        - files: {build.gradle: *floating, gradle.lockfile: "org.shop:money:1.4=runtimeClasspath"}
        - name: an exact range, and a range for the JDK
          files:
            pom.xml: |
              <project>
                <dependencies><dependency><version>[1.0]</version></dependency></dependencies>
                <build><requireJavaVersion><version>[17,)</version></requireJavaVersion></build>
              </project>
        - files: {mobile/android/app/build.gradle: *floating}

  springHealthEndpoint:
    means: >-
      A package or a module that it uses has a health route of its own, or Actuator with no setting that hides its health
      endpoint. Actuator that comes with an organisation's parent, plugin or starter counts where the package makes use of it.
    detect:
      about: spring-boot-starter-actuator, or a health route
      any:
        - all:
            - any:
                - with-references:
                    role: product
                    kind: runtime
                    dependency:
                      - "*:*spring-boot*-actuator"
                      - "*:*-starter-actuator"
                      - "*:spring-boot-actuator-autoconfigure"
                      - de.codecentric:spring-boot-admin-starter-*
                      - org.springframework.cloud:spring-cloud-starter-netflix-eureka-server
                      - org.springframework.cloud:spring-cloud-starter-netflix-zuul
                      - org.springframework.modulith:spring-modulith-starter-insight
                - with-references:
                    about: a health indicator, which does not compile without Actuator
                    role: product
                    path: "*{health,indicator}*.{java,kt}"
                    import: [org.springframework.boot.actuate.health, org.springframework.boot.health]
                # Settings alone prove nothing: they are often copied into a build that lacks Actuator.
                - all:
                    - any:
                        # `some-package` keeps Boot's own parent out of a failure's findings.
                        - some-package: {signal: springBootFromElsewhere}
                        - about: a starter for what every service needs
                          with-references:
                            kind: runtime
                            dependency: ["*:*starter*-observability*", "*:*starter*-monitoring*", "*:*starter*-health*", "*:*-observability-*starter", "*:*-monitoring-*starter",
                              "*:*-health-*starter", "*:*-service-*starter", "*:*-starter-service", "*:*-base-*starter", "*:*-starter-base", "*:*-spring-base"]
                    - any:
                        - about: settings for the health endpoint
                          role: product
                          path: &settings "{application,bootstrap}{,-*}.{properties,yml,yaml}"
                          except: &charts {about: Helm's templates, path: "**/{chart,charts,helm}*/**/templates/**"}
                          setting: {key: [management.endpoint.health.*, management.health.*, &exposed management.endpoints.web.exposure.include]}
                        - about: a probe or a test of /actuator/health
                          path: ["*Dockerfile*", "*compose*.{yml,yaml}", "{values,deploy,nais}*.{yml,yaml}", "*{health,actuator}*.{java,kt}"]
                          text: ^[^#\n]*/actuator/health
            - not:
                role: product
                path: *settings
                except:
                  - *charts
                  - {about: profiles other than production, path: "*-*", except: {path: "*-prod*"}}
                any:
                  - about: the health endpoint or the management port turned off
                    setting:
                      key: [management.endpoint.health.enabled, management.endpoint.health.access, management.server.port]
                      matches: ^(false|none|-1)$
                      except-profile: &local (^|[-_.& ])(dev(elop\w*|container|local)?|local(host|dev)?|debug|cypress|playwright|\w*test(s|ing)?|it|junit|unit|mocks?|stubs?|wiremock|cucumber|e2e|ci|h2|demo\w*|examples?|samples?)($|[-_.& \d])|^!prod
                      in-effect-for: &production ^prod(uction)?$
                  - about: health among the endpoints that are not exposed
                    setting: {key: management.endpoints.web.exposure.exclude, matches: 'health|\*', except-profile: *local, in-effect-for: *production}
                  - all:
                      - &all-off
                        about: endpoints that are off unless they are named
                        setting:
                          key: [management.endpoints.enabled-by-default, management.endpoints.access.default]
                          matches: ^(false|none)$
                          except-profile: *local
                          in-effect-for: *production
                      - not: {setting: {key: [management.endpoint.health.enabled, management.endpoint.health.access]}}
                  - all:
                      - about: a list of exposed endpoints
                        setting: {key: *exposed, except-profile: *local}
                      - not:
                          about: health, * or a variable in that list
                          setting: {key: *exposed, matches: 'health|[*$]', except-profile: *local, in-effect-for: *production}
        - with-references:
            role: product
            language: [java, kotlin]
            some-file:
              all:
                - any:
                    - about: a route such as /health, /healthz, /health/live, /readyz or /ping
                      annotation: [GetMapping, RequestMapping, Path, Get, WebServlet]
                      any-argument: &probe (?i)(^|/)(health(z|[-_]?check)?|livez|readyz|liveness|readiness|(is[-_]?)?(alive|healthy))(/(live(ness)?|ready|readiness|check|status|ping))?/?$|^/?(api/|internal/)?(v\d/)?ping/?$
                    - {about: such a route in a router function, call: GET, argument: *probe}
                    - about: a health controller whose route is in a generated interface
                      path: "{Health,HealthCheck,Liveness,Readiness}{,Api}{Controller,Resource}{,Impl}.*"
                      all: [{annotation: [RestController, Controller]}, {derives: "*Api"}]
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
        - {name: a profile with no web server, files: {build.gradle: *actuator, application-cli.properties: management.server.port=-1}}
        - {name: Actuator through a parent, files: {pom.xml: *house, application.properties: &probes management.endpoint.health.probes.enabled=true}}
        - files: {pom.xml: *house, Dockerfile: "HEALTHCHECK CMD wget -q localhost/actuator/health"}
        - name: through a starter
          files:
            build.gradle: "plugins { id 'org.springframework.boot' }\ndependencies { api 'org.house:house-starter-observability' }"
            application.properties: *probes
        - files: {build.gradle: *boot, src/main/java/BankHealth.java: "import org.springframework.boot.actuate.health.Health;\nclass BankHealth {}"}
        - files: {src/main/java/HealthController.java: "@RestController class HealthController implements HealthApi {}"}
      fail:
        - {name: settings with nothing behind them, files: {build.gradle: *boot, application.properties: *probes}}
        - {name: a parent with no sign of Actuator, files: {pom.xml: *house}}
        - files: {pom.xml: *house, application.properties: management.endpoint.health.enabled=false}
        - name: production leaves health out
          files:
            build.gradle: *actuator
            application.properties: management.endpoints.web.exposure.include=health
            application-prod.properties: management.endpoints.web.exposure.include=prometheus
        - files:
            build.gradle: "dependencies { testImplementation 'org.springframework.boot:spring-boot-starter-actuator' }"
            src/main/java/Plans.java: 'class Plans { @GetMapping("/health-plans") void list() {} }'
        - name: the route of another service
          files: {src/main/java/Bank.java: '@FeignClient("bank") interface Bank { @GetMapping("/health") void up(); }'}
        - files: {build.gradle: *actuator, application.properties: management.endpoint.health.enabled=false}
        - files: {build.gradle: *actuator, application.properties: management.endpoints.access.default=none}
        - files: {build.gradle: *actuator, application.properties: management.endpoints.web.exposure.exclude=*}
        - files: {build.gradle: *actuator, application.properties: management.endpoints.web.exposure.include=prometheus}

  springActuatorOpen:
    means: Settings expose every Actuator endpoint, with no management port and no Spring Security that guards them.
    detect:
      role: product
      except: *aside
      all:
        - with-references:
            about: every Actuator endpoint exposed over HTTP
            # An application may give its settings another name, or import more.
            path: &packed [*settings, "**/src/main/resources/{,config/,shared/}*.{properties,yml,yaml}"]
            except: &unpacked
              - *charts
              - about: texts, descriptions of APIs, and files for development
                path: ["*{message,label,bundle,i18n,api,swagger,log4j,logback}*", "*_??{,_??}.properties", "{dev,local,test}{,[-_.]*}.*"]
                except: {path: *settings}
            setting: {key: *exposed, matches: \*, except-profile: *local, in-effect-for: *production}
        - not:
            about: Spring Security, or a management.server.port
            any:
              - with-references:
                  path: *packed
                  except: *unpacked
                  any:
                    - *all-off
                    - about: the environment among the endpoints that are not exposed
                      setting: {key: management.endpoints.web.exposure.exclude, matches: '\benv\b|\*', except-profile: *local}
              - with-references:
                  about: a management.server.port
                  path: *packed
                  except: *unpacked
                  setting:
                    key: management.server.port
                    unless: ^(\$\{server\.port(:.*)?\})?$
                    differs-from: {server.port: "8080"}
                    except-profile: *local
              - all:
                  - with-references:
                      any:
                        - kind: runtime
                          dependency: ["*:spring-boot-starter-security*", "*:spring-boot-starter-oauth2-*", "*:spring-security-web", "*:spring-security-config", "*:spring-cloud-starter-security", "*:spring-cloud-starter-oauth2"]
                        - {language: [java, kotlin], path: "*{secur,config}*", name: [SecurityFilterChain, SecurityWebFilterChain]}
                  - not:
                      with-references:
                        about: permitAll for /actuator/** or for any endpoint
                        any:
                          - about: permitAll() after /actuator/** or toAnyEndpoint()
                            language: [java, kotlin]
                            code: $PATHS.permitAll()
                            where:
                              # Up to the end, the only calls are those that make a matcher.
                              PATHS: {matches: '("/(actuator|management)/?\*\*?"([^."]|"[^"]*"|//.*|\.(antMatcher|pattern|matcher|withDefaults|[A-Z]))*|toAnyEndpoint\(\)\s*)\)\z'}
                          - about: a chain for Actuator alone that permits any request
                            language: [java, kotlin]
                            text: (securityMatcher|[.]requestMatcher|[.]antMatcher)\((EndpointRequest\.toAnyEndpoint\(\)|"/actuator/\*\*")\)[^"]{0,200}?any(Request|Exchange)(\(\)\s*\.|, )permitAll
                          - about: permitAll() for /**, with no rule for Actuator
                            language: [java, kotlin]
                            all:
                              - {about: "permitAll() for /**", text: '^[^/*\n]*Matchers\("/\*\*"\)\s*\.permitAll'}
                              - not: {about: a rule for Actuator, text: '"/(actuator|management)|EndpointRequest'}
                          - about: /actuator/** in a list of paths that is opened
                            language: [java, kotlin]
                            some-file:
                              all:
                                - about: a list with /actuator/** in it
                                  text: (\w\s*=|\[\])\s*(\{|(List\.of|Set\.of|Arrays\.asList|(array|list|set)Of)\()[^;{}()]*"/actuator/\*\*"
                                - about: permitAll() for a list
                                  text: Matchers\(\*?[A-Za-z_]\w*(\.to\w*Array\([^;"]*?\))?\)\s*\.permitAll\(\)
                          - about: /actuator/** in a setting that lists open paths
                            path: *settings
                            except: *charts
                            setting:
                              key: ["*secur*ignor*", "*secur*exclude*", "*white-list*", "*permit*", "*public-*s", "*anonymous*"]
                              matches: (^|,) ?/actuator/\*\*
                              except-profile: *local
                          - about: /actuator/** among the paths that security ignores
                            language: [java, kotlin]
                            text: \.ignoring\(\)[^;]*"/actuator/\*\*"
                          - about: permitAll() for every request, with no rule that restricts any
                            language: [java, kotlin]
                            all:
                              - about: permitAll() for any request
                                text: ^[^/*\n]*\bany(Request|Exchange)(\(\)\s*\.|, )permitAll
                              - not:
                                  about: a rule for Actuator, or one that restricts any request
                                  text: '"/actuator|EndpointRequest|\bany(Request|Exchange)(\(\)\s*\.|, )(authenticated|has|access|deny|fully)'
                          - about: the same in Kotlin's authorize
                            language: kotlin
                            code: authorize($PATHS, permitAll)
                            where:
                              PATHS: {matches: '"/actuator/\*\*"|toAnyEndpoint\(\)$'}
    examples:
      pass:
        - files: {application.properties: &open management.endpoints.web.exposure.include=*}
        - files: {application.yml: "management:\n  endpoints.web:\n    exposure.include: '*'\nserver:\n  port: 80\n"}
        - name: the server's own port
          files: {application.properties: *open, application.yml: "server.port: ${PORT:9000}\nmanagement.server.port: 9000\n"}
        - files: {application.properties: *open, application-prod.yml: "management.server.port: ${ADMIN_PORT:8080}"}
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
        - name: through a list of paths
          files:
            application.properties: *open
            build.gradle: *security
            src/main/java/Rules.java: 'class Rules { String[] OPEN = {"/", "/actuator/**"}; void on() { http.requestMatchers(OPEN).permitAll(); } }'
        - files:
            application.properties: *open
            build.gradle: *security
            src/main/java/Rules.java: "class Rules { void on() { http.anyRequest().permitAll(); } }"
        - name: a matcher that is built in place
          files:
            application.properties: *open
            build.gradle: *security
            src/main/java/Rules.java: 'class Rules { void on() { http.requestMatchers(new Ant("/actuator/**"), Paths.pattern("/a.css")).permitAll(); } }'
        - name: a chain of its own
          files:
            application.properties: *open
            build.gradle: *security
            src/main/java/Rules.java: |
              class Rules { void on() {
                http.securityMatcher(EndpointRequest.toAnyEndpoint());
                http.authorizeHttpRequests(it -> it.anyRequest().permitAll());
              } }
        - files:
            application.properties: *open
            build.gradle: *security
            src/main/java/Rules.java: 'class Rules { void on() { http.requestMatchers("/**").permitAll().anyRequest().authenticated(); } }'
        - {name: settings under another name, files: {src/main/resources/shop-server.properties: *open}}
        - files: {application.properties: *open, build.gradle: *security, application.yml: "security.ignored.urls: [/login, /actuator/**]"}
      fail:
        - files: {application.properties: *open, application.yml: "management.endpoints.enabled-by-default: false"}
        - files: {application-dev.properties: *open, application.properties: &closed management.endpoints.web.exposure.include=health}
        - files: {charts/shop/templates/application-config.yaml: "{{- if .Values.a -}}\n{{- include 'a' . }}"}
        - name: production replaces the list
          files: {application.properties: *open, application-prod.properties: *closed}
        - name: a port of its own
          files: {application.properties: *open, application.yml: "management:\n  server:\n    port: 9090\n"}
        - files: {application.properties: *open, application.yml: "server.port: 80\nmanagement.server.port: 8080\n"}
        - name: behind Spring Security
          files:
            application.properties: *open
            build.gradle: *security
            src/main/java/Rules.java: 'class Rules { void on(Http http) { http.matchers("/actuator/**").hasRole("A").matchers("/").permitAll(); } }'
        - name: Spring Security that comes with a library
          files: {application.properties: *open, src/main/java/Security.java: "class Security { SecurityFilterChain chain() { return http.build(); } }"}
        - files: {application.properties: *open, application.yml: "management.endpoints.web.exposure.exclude: env,heapdump"}
        - files: {src/main/resources/local.properties: *open}

  springDebugSettings:
    means: Settings outside development profiles, or an error handler, put stack traces in responses or turn on the H2 console.
    detect:
      about: stack traces in responses, or the H2 console
      role: product
      except: [*aside, *charts]
      any:
        - about: stack traces in responses, or the H2 console
          path: *packed
          except: *unpacked
          setting:
            key: [server.error.include-stacktrace, spring.web.error.include-stacktrace, spring.h2.console.enabled]
            matches: ^(\$\{[^:}]+:)?(always|on.?(trace.?)?param|true|yes)\b
            except-profile: *local
            in-effect-for: *production
        - about: the console in a profile for H2 that is active by default
          all:
            - {path: "application-h2.{properties,yml,yaml}", setting: {key: spring.h2.console.enabled, matches: ^true$}}
            - about: h2 among the active or default profiles
              path: "application.{properties,yml,yaml}"
              setting: {key: [spring.profiles.active, spring.profiles.default], matches: '(^|[,: ])h2\b', except-profile: *local}
        - about: an error handler that puts the stack trace in its response
          language: [java, kotlin]
          some-file:
            all:
              - about: a stack trace that is written into a field, or asked of Spring
                text: '(?m)^[^/*\n]*\b(of|including)\([^;()]*\bSTACK_TRACE\b|^[^/*\n]*(\.(set)?[sS]tackTrace\(|\.(put|setProperty)\("(?i:(stack_?)?trace)",|\bstack[tT]race = |\.body\(|\bnew \w*(Response|Body)\w*(<>)?\()[^;\n]*([sS]tack[tT]race\w*\()'
              - any:
                  - annotation: ExceptionHandler
                  - derives: ["*ErrorWebExceptionHandler", "*ErrorAttributes", "*ErrorController"]
              - not:
                  about: a profile or a switch that must be turned on for it, or a local variable
                  text: '(?i)profile|\bdebug\w*\s*\)|dev(elopment)?(mode|env)|\b(is|if)dev|(include|show|print|enable|expose)[\w.-]*(?-i:[tT]race)\b[^(]|(include|show|print)_\w*trace|trace[\w.-]*enabled|(string|va[lr]) stacktrace = '
    examples:
      pass:
        - files: {src/main/kotlin/Errors.kt: "class Errors {\n  @ExceptionHandler\n  fun on(e: Exception) = Body(stacktrace = e.stackTraceToString())\n}\n"}
        - files: {src/main/java/Errors.java: "class Errors { @ExceptionHandler Object on(Exception e) { return status(500).body(getStackTrace(e)); } }"}
        - files: {application-prod.properties: server.error.include-stacktrace=always}
        - files: {application.yml: "spring:\n  h2:\n    console: {enabled: true}\n"}
        - files: {application.yml: "server.error:\n  includeStacktrace: ${TRACES:ALWAYS}\n"}
        - files: {application.properties: "spring.profiles.active=h2,jpa", application-h2.properties: &console spring.h2.console.enabled=true}
        - files:
            src/main/java/Errors.java: |
              class Errors { @ExceptionHandler Body on(Exception e) { return new Body().stackTrace(getStackTrace(e)); } }
        - files: {src/main/java/Errors.java: "class Errors implements ErrorController { Object on() { return attributes(of(Include.STACK_TRACE)); } }"}
      fail:
        - files: {application.properties: spring.profiles.active=mysql, application-h2.properties: *console}
        - files: {application-junit.properties: *console}
        - name: a trace for the log, and one behind a switch
          files:
            src/main/java/Logs.java: "class Logs { @ExceptionHandler void on(Exception e) { log.error(getStackTrace(e)); } }"
            src/main/java/Errors.java: |
              class Errors { @ExceptionHandler void on(Exception e) { if (showTrace) body.setStackTrace(getStackTrace(e)); } }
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
        - files: {src/main/java/Errors.java: "class Errors implements ErrorController { Object on() { return of(MESSAGE).excluding(STACK_TRACE); } }"}

  springRelationalDatabase:
    means: A product package depends on a starter for JPA, JDBC, R2DBC, jOOQ or MyBatis or on a database driver, or has settings for its database.
    detect:
      about: a starter or driver for a relational database
      role: product
      except: *aside
      any:
        - kind: runtime
          dependency:
            - "*:*-starter-data-jpa"
            - "*:*-starter-jpa"
            - "*:spring-boot-starter-data-jdbc"
            - "*:spring-boot-starter-data-r2dbc"
            - "*:spring-boot-starter-jdbc"
            - "*:spring-boot-starter-jooq"
            - "*:mybatis*-starter"
            - org.springframework.data:spring-data-jpa
            - org.springframework.data:spring-data-jdbc
            - org.springframework.data:spring-data-r2dbc
            - org.springframework:spring-jdbc
            - org.jooq:jooq
            - org.jdbi:*
            - org.mybatis:mybatis*
            - com.ibm.db2:jcc
            - org.hibernate*:hibernate-core
            - org.hibernate:hibernate-entitymanager
            - org.eclipse.persistence:*jpa
            - org.springframework:spring-orm
            - org.flywaydb:flyway-core
            - org.liquibase:liquibase-core
            - "*:spring-boot-starter-flyway"
            - "*:spring-boot-starter-liquibase"
            - com.baomidou:mybatis-plus*
            - com.zaxxer:HikariCP
            - org.jetbrains.exposed:*
            - org.postgresql:*postgresql
            - "*:mysql-connector-j*"
            - org.mariadb*:*
            - com.microsoft.sqlserver:mssql-jdbc
            - com.oracle*:ojdbc*
            - org.xerial:sqlite-jdbc
            - com.alibaba:druid*
            - io.r2dbc:*
        - about: settings for a database, whose driver comes with a library
          path: "**/src/main/resources/{,config/}application.{properties,yml,yaml}"
          setting: {key: [spring.datasource.url, spring.r2dbc.url, spring.liquibase.change-log, spring.flyway.locations], except-profile: *local}
    examples:
      pass:
        - files:
            build.gradle: &jpa |
              dependencies {
                implementation 'org.springframework.boot:spring-boot-starter-web'
                implementation 'org.springframework.boot:spring-boot-starter-data-jpa'
              }
        - files: {build.gradle: "dependencies { runtimeOnly 'com.mysql:mysql-connector-j' }"}
        - files: {build.gradle: "dependencies { api 'org.house:house-starter-jpa' }"}
        - files: {src/main/resources/application.properties: "spring.datasource.url=${DB_URL}"}
      fail:
        - files: {build.gradle: *web}

  springMigrations:
    means: >-
      Something runs versioned migrations, and no setting outside development lets Hibernate change the schema. From
      Spring Boot 4 on, Flyway and Liquibase run at start-up only with their starter.
    detect:
      role: product
      except: [*aside, *charts]
      all:
        - about: Flyway, Liquibase or SQL files in a migrations folder
          any:
            - all:
                - any:
                    - dependency: ["*:spring-boot-starter-flyway", "*:spring-boot-starter-liquibase", "*:spring-boot-flyway", "*:spring-boot-liquibase"]
                    - all:
                        - &library {kind: runtime, dependency: ["org.flywaydb*:*", "org.liquibase*:*", "*:spring-boot-starter-flyway", "*:spring-boot-starter-liquibase"]}
                        - any:
                            - dependency: ["*:spring-boot-starter-classic", "*:spring-boot-autoconfigure-classic"]
                            - some-package: {in-repository: {signal: springBootFromElsewhere}}
                            - not:
                                about: such a library with Spring Boot 4 or later
                                all: [*library, {runtime: {name: spring-boot, version: ">=4"}}]
                - about: a migration or a change log for it
                  any:
                    - path: ["[VBR]*__*.{sql,java,kt}", "**/*{migrat,changelog,liquibase,flyway}*/**/*.{sql,xml,yml,yaml,json}", "*change{,-,_}log*.{sql,xml,yml,yaml,groovy}"]
                      except: {path: pom.xml}
                    - {path: "*.{xml,yml,yaml}", text: databaseChangeLog}
                    - {about: a setting that says where they are, path: *settings, setting: {key: [spring.flyway.locations*, spring.liquibase.change-log]}}
                - any:
                    - not:
                        about: Flyway or Liquibase turned off in the settings for every profile or for production
                        path: "{application,bootstrap}{,-prod,-production}.{properties,yml,yaml}"
                        setting:
                          key: &migrates [spring.flyway.enabled, spring.liquibase.enabled]
                          matches: ^false$
                          except-profile: *local
                          in-effect-for: *production
                    - about: another profile, or the other tool, turned on
                      path: *settings
                      setting: {key: *migrates, matches: ^true$, except-profile: *local, in-effect-for: *production}
            - about: a build plugin that runs them
              dependency: [org.flywaydb.flyway, "org.flywaydb:flyway-maven-plugin", org.liquibase.gradle, "org.liquibase:liquibase-maven-plugin"]
            - about: code that runs them
              language: [java, kotlin]
              any: [{call: Flyway.configure}, {creates: [Flyway, Liquibase, "*SpringLiquibase"]}]
            - about: scripts for a tool outside the build, or one that comes with a library
              all:
                - any:
                    - path: ["V[0-9]*__*.sql", "**/{migration,migrations,changelog}/**/*.sql", "**/src/main/resources/**/{upgrade,upgrades}/**/*[0-9]*.sql"]
                    - {path: "{*change{,-,_}log*,master}.{xml,yml,yaml,json}", text: databaseChangeLog}
                - not: *library
        - not:
            about: a ddl-auto setting that changes the schema
            path: *packed
            except: *unpacked
            any:
              - about: a ddl-auto setting that changes the schema
                setting:
                  key: &ddl-auto ["spring.jpa.hibernate.ddl-auto", "*hibernate.hbm2ddl.auto"]
                  matches: ^(\$\{[^:}]+:)?(create|update)
                  except-profile: *local
                  in-effect-for: *production
              - all:
                  - setting: {key: spring.jpa.generate-ddl, matches: ^true$, except-profile: *local, in-effect-for: *production}
                    about: generate-ddl turned on
                  - not: {about: a ddl-auto setting, setting: {key: *ddl-auto, except-profile: *local}}
              - about: schema generation against the database
                setting: {key: "*persistence.schema-generation.database.action", matches: create|update, except-profile: *local, in-effect-for: *production}
        - not:
            about: hbm2ddl.auto that changes the schema, in a configuration class or persistence.xml
            path: ["*{Config,Configuration}.{java,kt}", persistence.xml, hibernate.cfg.xml]
            some-file:
              all:
                - about: hbm2ddl.auto set to create or update
                  text: ^[^/*!\n]*(hbm2ddl\.auto"|HBM2DDL_AUTO)(, *"|\]? *(=|to|value=) *"|>)(create|update)
                - not: {about: a profile or a condition, text: '@(Profile|Conditional)|<!--[^>]*<prop'}
    examples:
      pass:
        - files:
            build.gradle: &flyway "dependencies { implementation 'org.flywaydb:flyway-core' }"
            db/V1__orders.sql: &table create table orders ();
            application-dev.properties: spring.jpa.hibernate.ddl-auto=update
        - name: production replaces the setting
          files:
            build.gradle: *flyway
            db/V1__orders.sql: *table
            application.properties: spring.jpa.hibernate.ddl-auto=update
            application-prod.properties: spring.jpa.hibernate.ddl-auto=validate
        - files:
            build.gradle: "dependencies { implementation 'org.springframework.boot:spring-boot-starter-flyway' }"
            db/V1__orders.sql: *table
            pom.xml: &boot4 |
              <project><parent>
                <groupId>org.springframework.boot</groupId><artifactId>spring-boot-starter-parent</artifactId><version>4.0.1</version>
              </parent></project>
        - files:
            build.gradle: *flyway
            pom.xml: *boot4
            src/main/kotlin/Schema.kt: fun migrate() = Flyway.configure().load().migrate()
        - files: {db/migrations/001_orders.sql: *table}
        - {name: Liquibase that comes with a library, files: {src/main/resources/db/changelog.xml: <databaseChangeLog/>}}
        - name: a profile turns it on
          files:
            build.gradle: *flyway
            V1__orders.sql: *table
            application.properties: spring.flyway.enabled=false
            application-postgres.properties: spring.flyway.enabled=true
      fail:
        - files: {V1__orders.sql: *table, src/main/java/JpaConfig.java: 'class JpaConfig { void on() { all.put("hibernate.hbm2ddl.auto", "update"); } }'}
        - files: {V1__orders.sql: *table, persistence.xml: '<property name="hibernate.hbm2ddl.auto" value="update"/>'}
        - files: {V1__orders.sql: *table, application.properties: spring.jpa.properties.jakarta.persistence.schema-generation.database.action=create}
        - files: {src/main/resources/schema.sql: *table}
        - name: a library with nothing to run
          files: {build.gradle: *flyway}
        - files: {build.gradle: *flyway, V1__orders.sql: *table, application.yml: "spring: {jpa: {hibernate: {ddl-auto: update}}}"}
        - files: {build.gradle: *flyway, V1__orders.sql: *table, application.properties: spring.flyway.enabled=false}
        - name: Spring Boot 4 without the starter
          files: {build.gradle: *flyway, pom.xml: *boot4, src/main/resources/db/migration/V1__orders.sql: *table}
        - files: {build.gradle: "dependencies { implementation 'org.liquibase:liquibase-core' }", db/changelog.sql: *table, pom.xml: *boot4}
        - files: {build.gradle: *flyway, V1__orders.sql: *table, application.properties: spring.jpa.generate-ddl=true}
        - files: {build.gradle: *flyway, V1__orders.sql: *table, src/main/resources/database.properties: hibernate.hbm2ddl.auto=update}

  springJpaService:
    means: A service uses JPA behind a servlet stack, and does not leave its database settings to a config server.
    detect:
      all:
        - with-references:
            any:
              - {kind: runtime, dependency: ["*:*-starter-data-jpa", "*:*-starter-jpa", "*:spring-data-jpa"]}
              - {about: settings for JPA, role: product, path: *settings, except: *charts, setting: {key: [spring.jpa.hibernate.*, spring.jpa.properties.*]}}
              - {role: product, language: [java, kotlin], annotation: EnableJpaRepositories}
              - {role: product, language: [java, kotlin], path: "*Repository.*", derives: JpaRepository}
        - any:
            - with-references:
                kind: runtime
                dependency: ["*:spring-boot-starter-web", "*:spring-boot-starter-webmvc", "*:spring-boot-starter-data-rest", "*:spring-boot-starter-websocket",
                  "*:*-webmvc*", "*:spring-boot-starter-tomcat", "com.vaadin:*-spring-boot-starter"]
            - not: {with-references: {kind: runtime, dependency: ["*:spring-boot-starter-webflux", "*:spring-cloud-starter-gateway*", "*:armeria*"]}}
        - signal: springService
        - any:
            - not:
                with-references: {dependency: ["*:spring-cloud-starter-config", "*:spring-cloud-config-client", "*:spring-cloud-starter-*-config"]}
            - with-references:
                about: settings for JPA or its database
                role: product
                path: *packed
                except: *unpacked
                setting: {key: [spring.jpa.*, spring.datasource.*], except-profile: *local}
    examples:
      pass:
        - files: {build.gradle: *jpa, src/main/java/Shop.java: *app}
        - name: WebFlux for its client alone
          files:
            src/main/java/Shop.java: *app
            build.gradle: "dependencies { api 'o.s:spring-boot-starter-data-jpa', 'o.s:spring-boot-starter-webflux', 'com.vaadin:vaadin-spring-boot-starter' }"
        - name: JPA and the servlet stack come with libraries
          files:
            src/main/java/Shop.java: *app
            src/main/java/OrderRepository.java: "interface OrderRepository extends JpaRepository<Order, Long> {}"
            build.gradle: "dependencies { api 'org.springframework.boot:spring-boot-starter-webflux', 'org.springdoc:springdoc-openapi-starter-webmvc-ui' }"
        - name: a config server beside settings of its own
          files:
            src/main/java/Shop.java: *app
            build.gradle: &remote "dependencies { api 'o.s:spring-boot-starter-data-jpa', 'o.s:spring-cloud-starter-config', 'org.springframework:spring-webmvc' }"
            application.properties: spring.jpa.show-sql=false
      fail:
        - files: {build.gradle: *web, src/main/java/Shop.java: *app}
        - files: {build.gradle: *remote, src/main/java/Shop.java: *app}

  springOpenInViewSet:
    means: The settings of a package, or of a module that it uses, set open-in-view either way.
    detect:
      about: spring.jpa.open-in-view in the application's settings
      with-references:
        about: that setting with any value, outside development profiles
        role: product
        except: *charts
        any:
          - path: *packed
            except: *unpacked
            setting: {key: spring.jpa.open-in-view, except-profile: *local}
          # The text comes first, since most files call put.
          - language: [java, kotlin]
            some-file:
              all:
                - {about: the setting's name, text: 'spring\.jpa\.open-in-view'}
                - {call: [put, setProperty], argument: ^spring\.jpa\.open-in-view$}
    examples:
      pass:
        - files: {application.yml: "spring:\n  jpa:\n    open-in-view: false\n"}
        - files: {src/main/java/Shop.java: 'class Shop { void main() { defaults.put("spring.jpa.open-in-view", false); } }'}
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
      except: *aside
      any:
        # A module of test support keeps its base classes among its main sources.
        - language: [java, kotlin]
          some-file:
            all:
              - annotation: [SpringBootTest, WebMvcTest, WebFluxTest, GraphQlTest, "Data*Test", JdbcTest, JooqTest, MybatisTest, RestClientTest, JsonTest, ApplicationModuleTest, MybatisPlusTest, SpringApplicationConfiguration, WebAppConfiguration, SpringJUnitWebConfig, ContextConfiguration, SpringJUnitConfig,
                  AutoConfigureMockMvc, AutoConfigureWebTestClient, LocalServerPort, WebServiceServerTest]
              - not: {about: "@Disabled or @Ignore on the whole class", text: '^@(Disabled|Ignore)\b'}
        - about: a test, or a helper of tests, that starts the application itself
          role: test
          language: [java, kotlin]
          some-file:
            all:
              - any: [{call: [SpringApplication.run, runApplication]}, {creates: [SpringApplication, SpringApplicationBuilder]}]
              - any: [{annotation: [Test, BeforeAll, BeforeEach, BeforeClass, Before]}, {not: *main}]
        - about: "@SpringBootTest or a slice such as @WebMvcTest or @DataJpaTest in Groovy code"
          path: "*.groovy"
          text: ^\s*@(SpringBoot|WebMvc|WebFlux|GraphQl|Data\w+|Jdbc|Jooq|ApplicationModule)Test\b
    examples:
      pass:
        - files: {src/test/java/OrdersTest.java: "@WebMvcTest(Orders.class) class OrdersTest {}"}
        - files: {src/test/kotlin/ShopTest.kt: "@SpringBootTest\nclass ShopTest"}
        - files: {src/test/java/ShopTest.java: "class ShopTest { @Test void starts() { SpringApplication.run(Shop.class); } }"}
        - files: {src/test/java/StoreTest.java: "@ContextConfiguration(classes = Store.class) class StoreTest {}"}
        - files: {src/test/java/RunningShop.java: "class RunningShop { void start() { new SpringApplicationBuilder(Shop.class).run(); } }"}
        - files: {src/test/java/ShopTest.java: "@HouseTest class ShopTest { @LocalServerPort int port; }"}
      fail:
        - files: {src/test/java/LocalShop.java: "class LocalShop { void main() { SpringApplication.run(Shop.class); } }"}
        - files: {src/test/java/ShopTest.java: "// @SpringBootTest\nclass ShopTest { @Test void adds() {} }"}
        - files: {src/test/kotlin/ShopTest.kt: "@Disabled\n@SpringBootTest\nclass ShopTest"}

  springPrintsStackTraces:
    means: Product code calls printStackTrace with no writer.
    detect:
      about: a call of printStackTrace()
      role: product
      except: [*aside, *android, {path: [MavenWrapperDownloader.java, "**/{buildSrc,build-logic}/**"]}]
      any:
        - language: [java, kotlin]
          code: [$_.printStackTrace(), $_.printStackTrace(System.err), $_.printStackTrace(System.out)]
        - {language: [java, kotlin], code: "$_::printStackTrace"}
        - {language: kotlin, code: "$_?.printStackTrace()"}
    examples:
      pass:
        - files: {src/main/java/com/example/Till.java: &prints "class Till { void on(Exception e) { e.printStackTrace(); } }"}
        - files: {src/main/kotlin/Till.kt: "fun on(e: Exception) { e.printStackTrace() }"}
        - files: {src/main/kotlin/Till.kt: "fun on(job: Job) { job.onFailure(Throwable::printStackTrace) }"}
        - files: {src/main/kotlin/Till.kt: "fun on(e: Exception) { e.cause?.printStackTrace() }"}
        - files: {src/main/java/Till.java: "class Till { void on(Exception e) { e.printStackTrace(System.err); } }"}
        - files: {src/main/java/Till.java: "class Till { void on(Job job) { job.onError(Throwable::printStackTrace); } }"}
        - files: {src/main/java/Till.java: "class Till { void on(Job job) { job.onError(Exception::printStackTrace); } }"}
      fail:
        - files:
            src/main/java/Till.java: "class Till { void on(Exception e) { e.printStackTrace(writer); } }"
            src/test/java/Till.java: *prints
            buildSrc/src/main/java/Till.java: *prints
            samples/till/src/main/java/Till.java: *prints

  springCiFindSecBugs:
    means: CI runs SpotBugs with its Find Security Bugs plugin.
    detect:
      about: SpotBugs with Find Security Bugs in CI
      except: *aside
      any:
        - all:
            - {about: findsecbugs in a Gradle script, path: *gradle, text: '(?i)^[^/\n]*spotbugsPlugins.*find.?sec.?bugs'}
            - runs: {tool: gradle, with: "...check|build|*:check|*:build|*spotbugs*", without: "-x=spotbugs*|-x=check", counts: regularly}
        - all:
            - {about: findsecbugs-plugin in pom.xml, path: pom.xml, query: "$..[?@.artifactId == 'findsecbugs-plugin']"}
            - any:
                - runs: {tool: mvn, with: "...*spotbugs*:check|*spotbugs*:spotbugs", counts: regularly}
                - all:
                    - about: an execution of spotbugs-maven-plugin in pom.xml
                      path: pom.xml
                      query: "$.project.build.plugins..[?@.artifactId == 'spotbugs-maven-plugin'].executions"
                    - runs: {tool: mvn, with: ...verify|install|deploy, without: -Dspotbugs.skip, counts: regularly}
    examples:
      pass:
        - files:
            .gitlab-ci.yml: "a: {script: [./gradlew check]}"
            build.gradle: "dependencies { spotbugsPlugins 'com.h3xstream.findsecbugs:findsecbugs-plugin:1.14.0' }"
        - files:
            .gitlab-ci.yml: "a: {script: ['mvn compile spotbugs:check']}"
            pom.xml: &findsecbugs <project><plugin><artifactId>findsecbugs-plugin</artifactId></plugin></project>
      fail:
        - files: {.gitlab-ci.yml: "a: {script: [mvn verify]}", pom.xml: *findsecbugs}

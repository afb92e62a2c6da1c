format: 1
signals:
  springConfigSecrets:
    means: >-
      Settings outside development profiles give a password, secret or key a literal value that is no placeholder, also as
      the default of a variable. In a sample profile only a value that looks generated counts.
    detect:
      about: &secret a literal password or secret
      redact: true
      role: product
      path: "{application,bootstrap}{,-*}.{properties,yml,yaml}"
      except:
        - &aside {about: samples, role: sample}
        - {about: a source set for development, path: "**/src/{dev,local}/**"}
        - {about: Helm's templates, path: "**/{chart,charts,helm}*/**/templates/**"}
      any:
        - about: *secret
          setting: &password
            key: &passwords ["*password", "*passwd", "*pwd", "*.pass", "*smtp-pass", "*mail-pass", "*db-pass", "*passphrase"]
            matches: ^\S+$
            at-default: true
            except-profile: &local-or-sample (^|[-_.& ])(dev(elop\w*|container|local)?|local(host|dev)?|debug|cypress|playwright|\w*test(s|ing)?|it|junit|unit|mocks?|stubs?|wiremock|cucumber|e2e|ci|h2|demo\w*|examples?|samples?|template|dist)($|[-_.& \d])|^!prod
            unless: &placeholder |-
              (?x)
                ^ (\\?[$<{\[%/~] | \#\{ | __ | enc\( | @.*@$ | @microsoft\. | (classpath|file|vault|env|sm|https?):) | \$\{   # a reference
              | ^ (true|false|null|none|empty|\d{1,3}|trace|debug|info|warn(ing)?|error|off|information) $           # no secret at all
              | ^ (password|guest|test|demo|mock|foo|bar|baz|foobar|\W+|(?-i:[A-Z_]+)) $ | [^\x00-\x7f]
              | ^ ((sk-)?my[-_])? ([a-z0-9]{1,12}[-_.\ ])? (api[-_.\ ]?(key|token|secret) | (access|licen[sc]e)[-_\ ]?(key|token) | (client|app)[-_\ ]?secret) $   # its own name
              | your | change | replace | example | placeholder | dummy | todo | here$ | xxx | \*\*\* | \.\.\.
              | ^(insert|enter|put|set|add|use|see|fill)[\ _-] | (user.?secrets|vault|environment|overrid)
              | injected | populated | inserted | base64.?encoded | redacted | removed | not.?(set|used|a.?real) | ^(fake|sample|some)([\ _-]|(?-i:[A-Z])) | ^to.?be
              | ^ ((en|dis)abled|on|yes|no|auto|random|unset|missing|undefined|required|unused|x|n/a|tbd|string|[0-]+|\d+[smhd]) $
              | ^\.\.?/ | \.(\w*html?|ftl|txt|json|pem|key|crt|der|p12|pfx|jks)$ | (forgot|reset).?password           # a file or a page
              | ^([a-z]+-)+(secrets|credentials|tls)$                                                                # a Kubernetes Secret's name
              | ^(Eby8vdM02xNO|C2y6yDjf5/R|6LeIxAcTAAAAAGG|[0-3]x0{20})                                               # the published key of an emulator or a captcha's test mode
        - about: *secret
          setting: &key
            key: &keys ["*secret", "*secret-key", "*api-key", "*signing-key", "*security-key", "*encryption-key", "*private-key", "*jwt-key", "*jwt*.key",
              "*encrypt.key", "*encrypt-key", "*encryption.key", "*remember-me.key", "*aes-key", "*hmac-key", "*secret.key",
              "*secret-access-key", "*sign-key", "*signature-key", "*pepper"]
            matches: \S
            at-default: true
            except-profile: *local-or-sample
            unless: *placeholder
        - about: *secret
          setting: &token
            key: ["*token", "*token-key", "*token.key", "*tokens.key", "*access-key", "*master-key", "*account-key",
              "*api.key", "*app-key", "*auth-key", "*auth.key", "*authentication.key", "*security.key", "*subscription-key", "*credentials",
              "*api-keys", "*api-keys.*", "*shared-key", "*function-key"]
            # Counted classes are ASCII: with all of Unicode's letters they take far longer to compile.
            matches: &generated ^(\$\{[^:}]+:)?(?-u)([\w+/=!%&*.~-]{11,}\d[\w+/=!%&*@.~-]*[a-z]|[\w+/=!%&*.~-]*\d[\w+/=!%&*@.~-]*[a-z][\w+/=!%&*@.~-]{10,}|[a-z+/=]{32,})[\w=]*\}?$
            except-profile: &local (^|[-_.& ])(dev(elop\w*|container|local)?|local(host|dev)?|debug|cypress|playwright|\w*test(s|ing)?|it|junit|unit|mocks?|stubs?|wiremock|cucumber|e2e|ci|h2|demo\w*)($|[-_.& \d])|^!prod
            unless: &instruction your|change|replace|example|placeholder|base64.?encoded|xxx|^/|^__|^(Eby8vdM02xNO|C2y6yDjf5/R|6LeIxAcTAAAAAGG|[0-3]x0{20})|^(?-i:[A-Z\d]+(_[A-Z\d]+)+)$
        # Elsewhere these values stand for one to fill in. Here the service signs in with them.
        - about: *secret
          setting: &weak-password
            key: ["*datasource*.password", "*r2dbc.password", "*db.password", "*jdbc.password", "*database.password", "*store-password", "*key-password", "*user.password"]
            matches: ^(password|\d+)$
            at-default: true
            except-profile: *local-or-sample
        - about: *secret
          setting: {key: "*password", matches: '^\{noop\}[^$]', at-default: true, except-profile: *local-or-sample}
        # A sample profile ships in the jar too.
        - about: *secret
          setting: &generated-secret
            key: ["*password", "*secret", "*secret-key", "*api-key", "*signing-key", "*encryption-key"]
            matches: *generated
            except-profile: *local
            unless: *instruction
        - about: *secret
          setting: &address
            key: ["*url", "*uri", "*connection-strings.*"]
            matches: ^[\w:+]+://[^/:@\s]*:[^/@\s$<{%*\#]+@|[?&;]password=[^&;\s$<{%*\#]
            except-profile: *local-or-sample
            unless: (:|password=)(your|change|placeholder|xxx|(guest|pass|password)(@|&|;|$))
        - about: *secret
          setting: {key: "*sasl.jaas.config", matches: 'password=\\?["''][^"''\\$<{%]', except-profile: *local-or-sample, unless: 'password=\\?["''](your|change|xxx|password\b)'}
        - about: *secret
          setting: &issued
            key: ["*key", "*url", "*uri", "*hook"]
            matches: (?-iu)^(SG\.[\w-]{22}\.|sk_live_\w{20}|xox[bp]-\d{9})|hooks\.slack\.com/services/T\w+/B\w+/\w{20}|discord(app)?\.com/api/webhooks/\d{17,}/[\w-]{60}|[?&](sig|code)=[\w%+/-]{40}
            except-profile: *local
            unless: your|xxx|0{8}
    examples:
      pass:
        - files: {application.properties: jwt.secret=k3Jd-9fLq0Zx7}
        - files: {application-prod.yml: "spring:\n  datasource:\n    password: 123456\n"}
        - files: {application.yml: "shop: {jwt: {signingKey: shop-admin-key}}"}
        - files: {application.properties: "bot.token=k3Jd9fLq0Zx7Tt21"}
        - files: {application.properties: "spring.data.mongodb.uri=mongodb://shop:k3Jd9fLq@db/shop"}
        - name: a key that works, in a sample profile
          files: {application-key-samples.properties: jwt.secret=k3Jd9fLq0Zx7Tt21}
        - name: a key that works, as a default
          files: {application.properties: "jwt.secret=${JWT_SECRET:k3Jd9fLq0Zx7Tt21}"}
        - files: {application.properties: "spring.datasource.password=${EXCHANGE_DB_PASSWORD:postgres}"}
        - files: {application.properties: spring.datasource.password=password}
        - files: {application.properties: "spring.security.user.password={noop}admin"}
        - files: {application.properties: login.client-secret=shop_admin_client_secret}
        - files: {application.properties: "spring.datasource.url=jdbc:sqlserver://db;user=sa;password=k3Jd9fLq"}
        - files: {application.properties: 'kafka.sasl.jaas.config=PlainLoginModule required username="shop" password="k3Jd9fLq";'}
        - files: {application.properties: s3.secret-access-key=k3Jd9fLq0Zx7}
      fail:
        - name: references, cipher text, placeholders and local profiles
          files:
            application.properties: |
              a.password=${DB_PASSWORD_2}
              b.password=
              c.password=${DB_PASSWORD:}
              c2.password=${DB_PASSWORD:${ROOT_PASSWORD}}
              c3.password=${DB_PASSWORD:changeme}
              c4.api-key=injected-on-deploy
              c5.client-secret=someClientSecret
              c6.secret=${SECRET:missing}
              mail.password=password
              jwt.private-key=keys/private.pem
              expiry.reset-password=15m
              d.secret=ENC(k3Jd9fLq0Z)
              e.secret-key=SECRET_KEY
              f.api-key=<your key>
              g.token=X-Auth-Token
              paths.reset-password=/reset
              mail.subjects.new-password=Choose a new one
              spring.datasource.url=jdbc:mysql://db:3306/shop?password=${DB_PASSWORD}
            application.yml: "password: '{cipher}k3Jd9fLq0Z'\n---\nspring.config.activate.on-profile: dev\npassword: root\n"
            bootstrap.yml: "version: @project.version@\npassword: @db.password@\n"
            src/dev/resources/application.properties: jwt.secret=k3Jd-9fLq0Zx7
            application-local.properties: jwt.secret=k3Jd-9fLq0Zx7
            application-junit.properties: jwt.secret=k3Jd-9fLq0Zx7
            application-devcontainer.properties: jwt.secret=k3Jd-9fLq0Zx7
            application-example.properties: spring.datasource.password=postgres
        - files:
            src/main/resources/application.properties: 'runner.secret=${RUNNER_SECRET:shop-runner-secrets}'

  springPackedSecrets:
    means: The application's settings, or other properties that are packed with it, hold a literal password, secret or key.
    detect:
      about: *secret
      redact: true
      any:
        - signal: springConfigSecrets
        - role: product
          path: ["**/src/main/resources/**/*.properties", "**/src/main/resources/{,config/,shared/}*.{yml,yaml}", "**/src/main/{conf,config}/*.{properties,yml,yaml}"]
          except:
            - *aside
            - {about: the application's own settings, path: "{application,bootstrap}{,-*}.*"}
            - {about: descriptions of APIs, path: "*{api,swagger}*.{yml,yaml}"}
            - about: texts for users
              path: ["*{message,label,text,string,bundle,error,lang,locale,i18n}*", "*_??{,_??}.properties", "**/{i18n,l10n,lang,locale,message,bundle,translation}{,s}/**"]
            - {about: properties for development, path: ["**/resources/**/{dev,development,local,test,demo}/**", "{dev,local,test}{,[-_.]*}.*"]}
          any:
            - {about: *secret, setting: *password}
            - about: *secret
              setting: {key: *keys, matches: ^\S+$, at-default: true, except-profile: *local-or-sample, unless: *placeholder}
            - {about: *secret, setting: *token}
            - {about: *secret, setting: *address}
    examples:
      pass:
        - files: {application.properties: jwt.secret=k3Jd-9fLq0Zx7}
        - files: {core/src/main/resources/authentication.properties: jwt.secret=k3Jd-9fLq0Zx7}
        - files: {src/main/resources/profiles/cloud/database.properties: db.password=k3Jd9fLq}
        - files: {src/main/config/database.properties: db.password=k3Jd9fLq}
        - files: {config/src/main/resources/shared/orders.yml: "spring.mail.password: k3Jd9fLq"}
      fail:
        - files:
            src/main/resources/database.properties: db.password=${DB_PASSWORD}
            src/main/resources/database-dev.properties: db.password=k3Jd9fLq
            src/main/resources/shop_de.properties: login.password=Kennwort
            src/main/resources/messages.properties: login.secret=Secret
            src/test/resources/database.properties: db.password=k3Jd9fLq

  dotnetConfigSecrets:
    means: >-
      Settings outside development give a password, secret or key a literal value that is no placeholder, also inside a
      connection string. In a sample file only a value that looks generated counts, and a phrase that the program
      replaces with a random key is a placeholder.
    detect:
      about: &literal a literal password or key
      redact: true
      role: product
      except: [*aside, {about: "Aspire's host, which runs only in development", folder: '\.apphost/'}]
      any:
        - path: &settings
            - "appsettings{,[._-]*}.{json,yml,yaml}"
            - "{connectionstrings,{host,shared,common,global}settings}{,.*}.json"
            - "**/configuration{,s}/{app,cache,database,hangfire,jwt,mail,email,security}.json"
          any:
            - about: a password or key in a connection string
              setting:
                key: "*"
                matches: ^[^{\[].*([;,]\s*(password|pwd)|(account|access)key|;secret)\s*=\s*[^;,\s$\#{<\[%*_]|^(password|pwd)=[^;\s$\#{<\[%*_].*;
                except-profile: *local-or-sample
                unless: devstoreaccount1|=C2y6yDjf5/R|(password|pwd|key|secret)\s*=\s*(your|(please.?)?change|replace|some[a-z]*(;|$)|dummy|fake|placeholder|redacted|xxx|\.\.\.|(my)?password\s*([;,]|$)|guest\b|(?-i:[A-Z_]+)\s*([;,]|$))
            - about: a password or key in a connection string
              setting:
                key: "*"
                matches: ;\s*(password|pwd)=password\s*(;|$)
                except-profile: *local-or-sample
                unless: =\s*(your|my|<|user(name)?\s*(;|$))|example
            - {about: *literal, setting: *password}
            - about: *literal
              setting: {key: *keys, matches: ^\S+$, except-profile: *local-or-sample, unless: *placeholder}
            - {about: *literal, setting: *issued}
            - {about: *literal, setting: *token}
            - {about: *literal, setting: *generated-secret}
            - {about: *literal, setting: *address}
            - about: *literal
              setting: {key: ["*db*password", "*db*pwd", "*database*password"], matches: ^password$, except-profile: *local-or-sample}
            - about: *literal
              setting:
                key: ["*connection-string", "*connection", "*connection-str", "*host", "*server", "*endpoint"]
                matches: ^[\w+]+://[^/:@\s]*:[^/@\s$<{%*\#\[]+@
                except-profile: *local-or-sample
                unless: :(your|change|xxx|(guest|pass|password)@)
        - all:
            - about: a phrase that tokens are signed with
              path: *settings
              any:
                - about: a key of several words
                  setting: {key: *keys, matches: '\S\s+\S', except-profile: *local-or-sample, unless: *placeholder}
                - about: a token of several words that calls itself a secret or a key
                  setting: {key: ["*token", "*token-key", "*token.key", "*tokens.key"], matches: '^(\S+ ){2}.*(secret|key)|secret.* .* ', except-profile: *local-or-sample, unless: *placeholder}
            - not:
                about: code that replaces the signing key with a random one
                path: ["{program,startup}.cs", "*{config,setting,secret}*.cs"]
                some-file:
                  all:
                    - text: RandomNumberGenerator
                    - {about: a new value for the key, text: '\.(Jwt(Token|Key|Secret)|TokenKey|SigningKey) = Convert\.To(Base64|Hex)String'}
    examples:
      pass:
        - files: {appsettings.json: &remote '{"ConnectionStrings": {"Shop": "Host=db.shop.net;Password=k3Jd9fLq"}}'}
        - files: {appsettings.json: '{"ConnectionStrings": {"Shop": "Server=localhost;User Id=sa;Password=k3Jd9fLq"}}'}
        - files: {appsettings.Production.json: '{"Jwt": {"SigningKey": "k3Jd9fLq0Zx7Tt21"}}'}
        - files: {appsettings.json: '{"Jwt": {"Key": "a long phrase that signs every token"}}'}
        - files: {appsettings.json: '{"Mongo": {"ConnectionString": "mongodb://shop:k3Jd9fLq@db"}}'}
        - files: {appsettings.yml: "Security: {TextEncryptionKey: E546C8DF278CK599}"}
        - files: {appsettings.json: '{"ConnectionStrings": {"Shop": "Host=db;Username=postgres;Password=password"}}'}
        - files: {appsettings-prod.json: '{"Encryption": {"Key": "k3Jd9fLq0Zx7Tt21"}}'}
        - files: {appsettings.json: '{"OrdersDbPwd": "password"}'}
        - files:
            appsettings.json: &phrase '{"TokenKey": "a long and secret phrase"}'
        - files: {appsettings.json: '{"Mail": "endpoint=https://mail.shop.net/;accesskey=k3Jd9fLq0Zx7"}'}
        - files: {appsettings.json: '{"Auth": {"ApiKeys": ["k3Jd9fLq0Zx7Tt21"]}}'}
        - files: {appsettings.json: '{"ExportUrl": "https://shop.net/export?code=k3Jd9fLq0Zx7Tt21k3Jd9fLq0Zx7Tt21k3Jd9fLq0Zx7Tt21"}'}
        - files: {Api/Configurations/database.json: *remote}
      fail:
        - name: a phrase that the first start replaces
          files:
            appsettings.json: *phrase
            Program.cs: if (!Settings.HasKey) Settings.TokenKey = Convert.ToBase64String(RandomNumberGenerator.GetBytes(64));
        - name: development, placeholders and values that are public
          files:
            appsettings.Development.json: *remote
            Shop.AppHost/appsettings.json: *remote
            appsettings.json: |
              {
                "ConnectionStrings": {"A": "Server=.;User Id=username;Password=password;", "B": "Host=db;Password=${DB}"},
                "Mail": {"ApiKey": "your-key-goes-here", "Password": "", "ClientSecret": "Set in user secrets"},
                "Queue": {"Password": "guest"},
                "Feed": {"Password": "x", "AppKey": "mybase64encodedprivatekey"},
                "Emulator": {"AccountKey": "Eby8vdM02xNOcqFlqUwJ", "Cosmos": "AccountEndpoint=https://localhost:8081/;AccountKey=C2y6yDjf5/R+ob0N"},
                "Memory": {"ApiKey": "m0-api-key", "ClientSecret": "oauth-client-secret"},
                "Captcha": {"SiteKey": "k3Jd9fLq0Zx7Tt21"},
                "Tokens": {"AccessToken": 60}
              }
        - files: {appsettings.json: '{"ConnectionStrings": {"Shop": "Server=db;Password=placeholder;Port=5432"}}'}

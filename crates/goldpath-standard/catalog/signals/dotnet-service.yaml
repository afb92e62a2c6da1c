format: 1
signals:
  dotnetWebProject:
    means: A product project outside samples and benchmarks uses the Web SDK, and is no library.
    detect:
      about: a project with Sdk="Microsoft.NET.Sdk.Web"
      role: product
      path: "*.{cs,fs}proj"
      except: &aside {about: samples, role: sample}
      some-file:
        all:
          - about: Microsoft.NET.Sdk.Web as an SDK of the project
            query: ["$.Project['@Sdk']", "$.Project.Sdk..['@Name']"]
            matches: (?i)^Microsoft\.NET\.Sdk\.Web($|[/;])
          - not: {query: $..OutputType, matches: (?i)^library$}
    examples:
      pass:
        - files: {Api/Api.csproj: &web <Project Sdk="Microsoft.NET.Sdk.Web" />}
      fail:
        - name: libraries, a test, a sample and a fuzzer
          files:
            Core/Core.csproj: <Project Sdk="Microsoft.NET.Sdk" />
            Ui/Ui.csproj: <Project Sdk="Microsoft.NET.Sdk.Web"><PropertyGroup><OutputType>Library</OutputType></PropertyGroup></Project>
            Api.Tests/Api.Tests.csproj: *web
            samples/Shop/Shop.csproj: *web
            fuzz/Api/Api.csproj: *web

  dotnetCsharpIsMain:
    means: C# is the main language.
    detect: {main-language: csharp}
    examples:
      pass:
        - files: {Program.cs: app.Run();}
      fail:
        - files: {main.go: package main}

  dotnetCsharpService:
    means: A web project is written in C#.
    detect: {path: "*.csproj", signal: dotnetWebProject}
    examples:
      pass:
        - files: {Api.csproj: *web}
      fail:
        - files: {Api.fsproj: *web}

  dotnetHttpService:
    means: A web project maps routes, controllers or pages, unlike a worker or a server for gRPC alone.
    detect:
      all:
        - signal: dotnetWebProject
        - language: csharp
          role: product
          call:
            - MapPost
            - MapPut
            - MapGroup
            - MapControllers
            - Map*ControllerRoute
            - MapControllerRoute
            - MapRazorPages
            - MapRazorComponents
            - MapCarter
            - UseFastEndpoints
            - UseMvc
    examples:
      pass:
        - files: {Api.csproj: *web, Program.cs: app.MapControllers();}
      fail:
        - files: {Api.csproj: *web, Program.cs: 'app.MapGrpcService<Baskets>(); app.MapGet("/", () => "Use gRPC");'}

  dotnetSdkPinned:
    means: global.json or a version manager names an SDK version.
    detect:
      about: an SDK version in global.json
      except: *aside
      any:
        - {path: global.json, query: $.sdk.version}
        - about: a version of dotnet in .tool-versions or mise.toml
          path: [.tool-versions, "{,.}mise.toml"]
          text: '^dotnet(-core)?[ ="]+\d'
    examples:
      pass:
        - files: {global.json: '{"sdk": {"version": "10.0.100"}}'}
      fail:
        - files: {global.json: '{"msbuild-sdks": {"MSTest.Sdk": "4.0.2"}}'}

  dotnetRuntimeBefore8:
    means: A project targets only .NET Core or .NET 5 to 7, by its own setting or else by an inherited one.
    detect:
      about: a target framework before .NET 8
      any:
        - about: a project that targets .NET Core or .NET 5 to 7, and not also .NET 8 or later
          path: &project "*.{cs,fs}proj"
          query: &frameworks ["$..TargetFramework", "$..TargetFrameworks"]
          matches: &old \b(netcoreapp\d|net[567]\.0)
          unless: &new \bnet([89]|\d\d)\.0
        - all:
            - not: {path: *project, query: *frameworks}
            - here-or-above:
                about: a Directory.Build.props that targets .NET Core or .NET 5 to 7, and not also .NET 8 or later
                path: /Directory.Build.props
                query: *frameworks
                matches: *old
                unless: *new
            - not:
                here-or-above:
                  about: a Directory.Build.props that targets .NET 8 or later
                  path: /Directory.Build.props
                  query: *frameworks
                  matches: *new
    examples:
      pass:
        - files: {Api.csproj: &net6 <Project><PropertyGroup><TargetFramework>net6.0</TargetFramework></PropertyGroup></Project>}
        - package: Api
          files: {Directory.Build.props: *net6, Api/Api.csproj: *web}
      fail:
        - package: Api
          files:
            Directory.Build.props: *net6
            Api/Api.csproj: <Project><PropertyGroup><TargetFrameworks>net6.0;net10.0</TargetFrameworks></PropertyGroup></Project>

  dotnetFloatingVersions:
    means: A product package's version has a *, and there is no lock file.
    detect:
      all:
        - about: a package version with a *
          role: product
          path: &msbuild "*.{csproj,fsproj,props,targets}"
          except: *aside
          query: ["$..PackageReference..['@Version', 'Version', '@VersionOverride']", "$..PackageVersion..['@Version']"]
          matches: \*
        - not: {path: packages.lock.json}
    examples:
      pass:
        - files: {Api.csproj: &floating '<Project><ItemGroup><PackageReference Include="Dapper" Version="2.*" /></ItemGroup></Project>'}
      fail:
        - files: {Api.csproj: *floating, packages.lock.json: "{}"}
        - files: {Api.csproj: '<Project><ItemGroup><Compile Include="*.cs" /></ItemGroup></Project>'}

  dotnetNullable:
    means: A project turns nullable reference types on, or inherits that and does not turn them off.
    detect:
      about: <Nullable>enable</Nullable> in the project or a props file above it
      all:
        - here-or-above:
            path: ["/*.{csproj,props,targets}", "/{build,eng,props}/*.props"]
            query: $..Nullable
            matches: (?i)\b(enable|warnings)\b
        - not: {path: "*.csproj", query: $..Nullable, matches: (?i)^disable$}
    examples:
      pass:
        - package: src/Api
          files:
            Directory.Build.props: &nullable <Project><PropertyGroup><Nullable>enable</Nullable></PropertyGroup></Project>
            src/Api/Api.csproj: *web
      fail:
        - name: only in another project
          package: Api
          files: {Api/Api.csproj: *web, Core/Core.csproj: *nullable}
        - package: Api
          files:
            Directory.Build.props: *nullable
            Api/Api.csproj: <Project><PropertyGroup><Nullable>disable</Nullable></PropertyGroup></Project>

  dotnetWarningsAsErrors:
    means: A product build file or a CI command makes warnings errors.
    detect:
      about: TreatWarningsAsErrors, or -warnaserror in CI
      any:
        - role: product
          path: *msbuild
          except: *aside
          query: ["$..TreatWarningsAsErrors", "$..MSBuildTreatWarningsAsErrors"]
          matches: (?i)\btrue\b
        - {about: -warnaserror in Directory.Build.rsp, path: Directory.Build.rsp, text: '(?i)^[^#\n]*[-/]warnaserror(\s|$)'}
        - runs:
            tool: [dotnet, msbuild]
            with: -warnaserror|--warnaserror|/warnaserror|-warnAsError|/warnAsError|-*:TreatWarningsAsErrors=true|/*:TreatWarningsAsErrors=true
    examples:
      pass:
        - files:
            Directory.Build.props: |
              <Project><PropertyGroup><TreatWarningsAsErrors Condition="'$(CI)' != ''">true</TreatWarningsAsErrors></PropertyGroup></Project>
        - files: {.github/workflows/ci.yml: "{on: push, jobs: {a: {steps: [{run: dotnet build -warnaserror}]}}}"}
      fail:
        - files: {Api.csproj: <Project><PropertyGroup><TreatWarningsAsErrors>false</TreatWarningsAsErrors></PropertyGroup></Project>}

  dotnetHealthEndpoint:
    means: >-
      A project has health checks or a health route, itself or through a project that it references. Aspire's service
      defaults count only once their endpoints are mapped.
    detect:
      about: MapHealthChecks, MapDefaultEndpoints or a health route
      language: csharp
      role: product
      any:
        - signal: healthChecks
        - with-references:
            any:
              - call: [MapDefaultEndpoints, MapGrpcHealthChecksService]
              - about: a route that ends in health, healthz, healthcheck, health-check, alive, livez, readyz, liveness or readiness
                call: [MapGet, Map]
                argument: &probe (?i)(^|/)(health(z|-?check)?|alive|livez|readyz|liveness|readiness)/?$
              - {about: an attribute with such a route, annotation: [HttpGet, Route], argument: *probe}
        - with-references:
            some-file:
              all:
                - call: [MapHealthChecks, UseHealthChecks]
                - not: {name: MapDefaultEndpoints}
    examples:
      pass:
        - files: {Program.cs: 'app.MapGet("/healthz", () => "up");'}
        - name: through a shared project
          package: Api
          files:
            Api/Api.csproj: &shares <Project><ItemGroup><ProjectReference Include="../Host/Host.csproj" /></ItemGroup></Project>
            Host/Host.csproj: <Project />
            Host/Probes.cs: 'static class Probes { static void Map(WebApplication app) => app.MapHealthChecks("/up"); }'
      fail:
        - name: service defaults that only another service maps
          package: Api
          files:
            Api/Api.csproj: *shares
            Api/Program.cs: builder.AddServiceDefaults();
            Web/Web.csproj: *shares
            Web/Program.cs: app.MapDefaultEndpoints();
            Host/Host.csproj: <Project />
            Host/Defaults.cs: |
              static class Defaults { static void MapDefaultEndpoints(this WebApplication app) => app.MapHealthChecks("/up"); }

  dotnetExceptionHandler:
    means: A project, or one that it references, has an exception handler, filter or middleware.
    detect:
      about: UseExceptionHandler, or an exception filter or middleware
      with-references:
        language: csharp
        role: product
        any:
          - call: ["Use*ExceptionHandl*", "Use*ErrorHandl*", UseProblemDetails]
          - derives: [IExceptionFilter, IAsyncExceptionFilter, ExceptionFilterAttribute]
          - {about: an exception middleware, path: "*{exception,error}*middleware*.cs"}
    examples:
      pass:
        - files: {Program.cs: app.UseExceptionHandler();}
        - files: {Api/ExceptionMiddleware.cs: class ExceptionMiddleware;}
      fail:
        - files: {Program.cs: services.AddProblemDetails(); app.UseDeveloperExceptionPage();}

  dotnetLogging:
    means: Product code logs through ILogger, the framework's HTTP logging, Serilog, NLog or log4net.
    detect:
      about: ILogger or a logging library in C# product code
      any:
        - signal: structuredLogging
        - {language: csharp, role: product, call: [LogInformation, LogWarning, LogError, UseHttpLogging, UseW3CLogging]}
        - {role: product, ecosystem: nuget, dependency: ["NLog*", log4net]}
    examples:
      pass:
        - files: {Program.cs: 'app.Logger.LogInformation("Up");'}
        - files: {Program.cs: app.UseHttpLogging();}
      fail:
        - files: {Program.cs: 'Console.WriteLine("Up");'}

  dotnetTelemetry:
    means: A product project depends on a library that exports traces or metrics.
    detect:
      about: a dependency on OpenTelemetry or another exporter of traces or metrics
      role: product
      ecosystem: nuget
      dependency:
        - OpenTelemetry.Exporter.*
        - OpenTelemetry.Extensions.Hosting
        - OpenTelemetry.AutoInstrumentation
        - "*.OpenTelemetry*"
        - Microsoft.ApplicationInsights*
        - prometheus-net*
        - App.Metrics*
        - Datadog.Trace*
        - Elastic.Apm*
        - NewRelic.Agent*
        - Sentry.AspNetCore
    examples:
      pass:
        - files: {Api.csproj: &metrics <Project><ItemGroup><PackageReference Include="prometheus-net" /></ItemGroup></Project>}
      fail:
        - files: {Api.csproj: *web, tests/Load/Load.csproj: *metrics}

  dotnetConfigSecrets:
    means: Settings outside development hold a key, a secret, or the password of a server on another machine.
    detect:
      about: a literal password or key
      redact: true
      role: product
      path: appsettings{,.*}.json
      except:
        - *aside
        - {about: development and test settings, path: "*.{dev*,local*,*test*,example,sample,template}.json"}
      any:
        - about: a password or key in a connection string
          query: $..*
          matches: (?i)^[^{\[].*(;\s*(password|pwd)|(account|sharedaccess)key)\s*=\s*[^;\s$#{<%*_]
          unless: (?i)=\s*(tcp:)?(localhost|127\.0\.0\.1|\(local|\.[;\\]|host\.docker\.internal)|devstoreaccount1|(password|pwd|key)\s*=\s*(your|change|password;?$)
        - about: a literal password or key
          query: $..['Password', 'Secret', 'ClientSecret', 'SecretKey', 'SigningKey', 'SecurityKey', 'ApiKey']
          matches: ^[\w+/=!%&*@.~-]{12,}$
          unless: (?i)your|change|replace|example|placeholder|secret|password|xxx|^__|^[a-z_-]{1,23}$
    examples:
      pass:
        - files: {appsettings.json: &remote '{"ConnectionStrings": {"Shop": "Host=db.shop.net;Password=k3Jd9fLq"}}'}
        - files: {appsettings.Production.json: '{"Jwt": {"SigningKey": "k3Jd9fLq0Zx7Tt21"}}'}
      fail:
        - name: development, a local server and placeholders
          files:
            appsettings.Development.json: *remote
            appsettings.json: |
              {
                "ConnectionStrings": {"A": "Server=127.0.0.1;Password=k3Jd9fLq", "B": "Host=db;Password=${DB}"},
                "Mail": {"ApiKey": "your-key-goes-here", "Password": ""}
              }

  dotnetRelationalDatabase:
    means: A product project depends on an Entity Framework Core provider for a relational database.
    detect:
      about: an Entity Framework Core provider for a relational database
      role: product
      except: *aside
      ecosystem: nuget
      dependency:
        - "*EntityFrameworkCore.SqlServer"
        - "*EntityFrameworkCore.Sqlite*"
        - "*EntityFrameworkCore.PostgreSQL"
        - "*EntityFrameworkCore.MySql"
        - "*MySql.EntityFrameworkCore"
        - "*Oracle.EntityFrameworkCore"
    examples:
      pass:
        - files: {Api.csproj: <Project><ItemGroup><PackageReference Include="Microsoft.EntityFrameworkCore.Sqlite" /></ItemGroup></Project>}
      fail:
        - files: {Api.csproj: <Project><ItemGroup><PackageReference Include="Microsoft.EntityFrameworkCore.Cosmos" /></ItemGroup></Project>}

  dotnetSchemaVersioned:
    means: There are migrations, or an SQL database project.
    detect:
      any:
        - signal: migrations
        - {about: an SQL database project, role: product, path: "*.sqlproj"}
    examples:
      pass:
        - files: {Db/Db.sqlproj: <Project />}
        - files: {Data/AddOrders.cs: "class AddOrders : Migration { }"}
      fail:
        - files: {Program.cs: db.Database.EnsureCreated();}

format: 1
signals:
  dotnetWebProject:
    means: >-
      A product project outside samples and benchmarks uses the Web SDK, and is a program or builds the web host for one.
      Beside another service, one that is named as a demo, a mock, a tool or the documentation is none.
    detect:
      about: a project with Sdk="Microsoft.NET.Sdk.Web"
      role: product
      except:
        - &aside {about: samples, role: sample}
        - {about: hosts for tests, folder: '[./](test(app|application|host|server|site|web|website|webapp)|manualtest)s?/'}
      some-package:
        all:
          - manifest: nuget
          - &web-sdk
            about: Microsoft.NET.Sdk.Web as an SDK of the project
            path: &project "*.{cs,fs}proj"
            query: ["$.Project['@Sdk']", "$.Project.Sdk..['@Name']"]
            matches: (?i)^Microsoft\.NET\.Sdk\.Web($|[/;])
          - any:
              - not: {path: *project, query: $..OutputType, matches: (?i)^library$}
              - {language: csharp, call: [UseStartup, WebApplication.CreateBuilder, WebApplication.CreateSlimBuilder]}
          - not: {about: an Aspire host, path: *project, query: ["$..IsAspireHost", "$.Project.Sdk..['@Name']"], matches: '(?i)^(true|Aspire\.AppHost\.Sdk)$'}
          - not:
              about: a demo or a mock beside another service
              all:
                - &demo
                  about: a project named as a demo, a mock, a tool or the documentation
                  path: *project
                  folder: '([._-](demo|example|sample)s?(app)?|(?-i:Mock|Fake|Stub)s?\.?(server|api|service){0,2}s?|^/tools(/.*)?|[./](mock|fake|stub)(server|api|service)?s?|\.(docs|documentation|playground|sandbox))/'
                - in-repository: {role: product, except: [*aside, *demo], all: [*web-sdk]}
    examples:
      pass:
        - files: {Api/Api.csproj: &web <Project Sdk="Microsoft.NET.Sdk.Web" />}
        - name: a library that builds the host
          files:
            Host/Host.csproj: &library <Project Sdk="Microsoft.NET.Sdk.Web"><PropertyGroup><OutputType>Library</OutputType></PropertyGroup></Project>
            Host/Boot.cs: builder.UseStartup<Startup>();
        - {name: a demo that is the only service, files: {Shop.Demo/Shop.Demo.csproj: *web}}
      fail:
        - name: libraries, a test, a sample and a fuzzer
          files:
            Core/Core.csproj: <Project Sdk="Microsoft.NET.Sdk" />
            Ui/Ui.csproj: *library
            Api.Tests/Api.Tests.csproj: *web
            samples/Shop/Shop.csproj: *web
            fuzz/Api/Api.csproj: *web
            Store.TestHost/Store.TestHost.csproj: *web
        - {package: Shop.Demo, files: {Shop.Demo/Shop.Demo.csproj: *web, Shop/Shop.csproj: *web}}
        - {package: Shop.Docs, files: {Shop.Docs/Shop.Docs.csproj: *web, Shop/Shop.csproj: *web}}
        - {package: BankMock.Api, files: {BankMock.Api/BankMock.Api.csproj: *web, Shop/Shop.csproj: *web}}
        - files: {Host.csproj: <Project Sdk="Microsoft.NET.Sdk.Web"><PropertyGroup><IsAspireHost>true</IsAspireHost></PropertyGroup></Project>}

  dotnetWebHost:
    means: A product project uses the Web SDK, or builds ASP.NET Core's host without it.
    detect:
      any:
        - signal: dotnetWebProject
        - role: product
          except: {about: samples, role: sample}
          all:
            - {about: a program, path: "*.csproj", query: $..OutputType, matches: (?i)^(win)?exe$}
            - language: csharp
              call: [WebApplication.CreateBuilder, WebApplication.CreateSlimBuilder, WebApplication.CreateEmptyBuilder, ConfigureWebHostDefaults, UseKestrel]
    examples:
      pass:
        - files: {App.csproj: &console <Project><PropertyGroup><OutputType>Exe</OutputType></PropertyGroup></Project>, Program.cs: WebApplication.CreateBuilder().Build().Run();}
      fail:
        - files: {App.csproj: *console, Program.cs: Console.WriteLine();}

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
    detect: {some-package: {all: [{signal: dotnetWebProject}, {path: "*.csproj"}]}}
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
          any:
            - call: [MapPost, MapPut, MapPatch, MapDelete, MapGroup, AddControllers, AddControllersWithViews, AddMvc, AddMvcCore,
                AddRazorPages, AddRazorComponents, AddServerSideBlazor]
            - derives: [Controller, ControllerBase]
            - {about: MapGet for a route of an API, call: MapGet, argument: '(?i)^/?(api|v\d)/|/\{'}
            - with-references:
                call:
                  - MapControllers
                  - Map*ControllerRoute
                  - MapControllerRoute
                  - MapRazorPages
                  - MapRazorComponents
                  - MapBlazorHub
                  - MapCarter
                  - MapFastEndpoints
                  - MapWolverineEndpoints
                  - UseFastEndpoints
                  - UseMvc
                  - UseMvcWithDefaultRoute
                  - MapReverseProxy
                  - UseOcelot
                  - MapFallbackToFile
                  - MapFallbackToPage
                  - UseSpa
            - about: routes in a referenced project, and a call that maps endpoints or modules
              all:
                - call: ["Map*Api", "*ApiEndpoints", MapEndpoints, MapMinimalEndpoints, "Map*Routes", "Map*Module*", "Use*Module*"]
                - with-references: &routes {call: [MapPost, MapPut, MapDelete]}
            - about: routes in a referenced project, and no other work
              all:
                - not: {call: [MapGrpcService, AddHostedService]}
                - with-references: *routes
    examples:
      pass:
        - files: {Api.csproj: *web, Program.cs: app.MapControllers();}
        - files: {Api.csproj: *web, Orders.cs: "class Orders : ControllerBase { }"}
        - files: {Api.csproj: *web, Program.cs: 'app.MapGet("/orders/{id}", Find);'}
        - name: controllers that a shared project maps
          package: Api
          files:
            Api/Api.csproj: <Project Sdk="Microsoft.NET.Sdk.Web"><ItemGroup><ProjectReference Include="../Host/Host.csproj" /></ItemGroup></Project>
            Host/Host.csproj: <Project />
            Host/Setup.cs: "static class Setup { static void Use(WebApplication app) => app.MapControllers(); }"
        - name: routes that a shared project maps under a name of its own
          package: Api
          files:
            Api/Api.csproj: &hosted <Project Sdk="Microsoft.NET.Sdk.Web"><ItemGroup><ProjectReference Include="../Host/Host.csproj" /></ItemGroup></Project>
            Api/Program.cs: app.UseShop();
            Host/Host.csproj: <Project />
            Host/Setup.cs: &posts 'static class Setup { static void UseShop(this WebApplication app) => app.MapPost("/orders", Add); }'
      fail:
        - files: {Api.csproj: *web, Program.cs: 'app.MapGrpcService<Baskets>(); app.MapGet("/", () => "Use gRPC");'}
        - name: a worker that shares a project with routes
          package: Api
          files: {Api/Api.csproj: *hosted, Api/Program.cs: services.AddHostedService<Mailer>();, Host/Host.csproj: <Project />, Host/Setup.cs: *posts}

  dotnetSdkPinned:
    means: A global.json that a service is built under, or a version manager, names an SDK version.
    detect:
      about: an SDK version in global.json
      except: *aside
      any:
        - &pinned {path: /global.json, query: $.sdk.version}
        - some-package: {all: [{signal: dotnetWebProject}, {here-or-above: *pinned}]}
        - all: [{path: global.json, query: $.sdk.version}, {not: {signal: dotnetWebProject}}]
        - about: a version of dotnet in .tool-versions or mise.toml
          path: [.tool-versions, "{,.}mise.toml"]
          text: '^dotnet(-core)?[ ="]+\d+\.\d+\.\d'
    examples:
      pass:
        - files: {global.json: &sdk '{"sdk": {"version": "10.0.100"}}'}
        - files: {server/global.json: *sdk, server/Api/Api.csproj: *web}
      fail:
        - {name: only for another program, files: {desktop/global.json: *sdk, server/Api/Api.csproj: *web}}
        - files: {global.json: '{"msbuild-sdks": {"MSTest.Sdk": "4.0.2"}}'}
        - files:
            .tool-versions: 'dotnet 10.0'

  dotnetRuntimeBefore8:
    means: A project targets only .NET Core or .NET 5 to 7, by its own setting or else by an inherited one.
    detect:
      about: a target framework before .NET 8
      any:
        - about: a project that targets .NET Core or .NET 5 to 7, and not also .NET 8 or later
          path: *project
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
    means: A package's version has a *, and no lock file settles it.
    detect:
      except: *aside
      any:
        - some-package:
            all:
              - path: *project
                any: &floats
                  - about: a package version with a *
                    query: ["$..PackageReference..['@Version', '@version', 'Version', '@VersionOverride']", "$..PackageVersion..['@Version']",
                      "$..GlobalPackageReference..['@Version']"]
                    matches: \*
                  - some-file:
                      all:
                        - {about: a property that is a version with a *, query: $..PropertyGroup..*, matches: '^\d+(\.\d+)*[.-]\*(-\*)?$'}
                        - not: {about: a * in the version of the assembly itself, text: '<(Assembly|File|Application)Version>[\d.]*\*'}
              - not: {path: "packages{,.*}.lock.json"}
        - all:
            - {path: "*.{props,targets}", any: *floats}
            - not: {path: "packages{,.*}.lock.json"}
    examples:
      pass:
        - files: {Api.csproj: &floating '<Project><ItemGroup><PackageReference Include="Dapper" Version="2.*" /></ItemGroup></Project>'}
        - files: {Directory.Build.props: <Project><PropertyGroup><EfVersion>10.0.*</EfVersion></PropertyGroup></Project>}
        - files: {Api.Tests/Api.Tests.csproj: *floating}
        - {name: the lock of another project, files: {Api/Api.csproj: *floating, Core/Core.csproj: <Project />, Core/packages.lock.json: "{}"}}
      fail:
        - files: {Api.csproj: <Project><PropertyGroup><AssemblyVersion>1.0.*</AssemblyVersion></PropertyGroup></Project>}
        - files: {Api.csproj: *floating, packages.lock.json: "{}"}
        - files: {Api.csproj: '<Project><ItemGroup><Compile Include="*.cs" /></ItemGroup></Project>'}

  dotnetNullable:
    means: A project turns nullable reference types on, or inherits that and does not turn them off.
    detect:
      about: <Nullable>enable</Nullable> in the project or a props file above it
      any:
        - {path: "*.csproj", setting: {key: Nullable, matches: ^(enable|warnings)$}}
        # An import whose path only a build can work out.
        - all:
            - not: {path: "*.csproj", setting: {key: Nullable}}
            - here-or-above:
                path: &imported ["/*.props", "/{build,eng,props}/*.props"]
                except: &inherited {path: Directory.Build.props}
                query: $..Nullable
                matches: (?i)^(enable|warnings)$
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
        - name: a nearer props file hides the one at the root
          package: src/Api
          files: {Directory.Build.props: *nullable, src/Directory.Build.props: <Project />, src/Api/Api.csproj: *web}

  dotnetWarningsAsErrors:
    means: A CI command makes warnings errors, or a product build file does and every service has that setting.
    detect:
      about: TreatWarningsAsErrors, or -warnaserror in CI
      any:
        - all:
            - &somewhere
              role: product
              path: "*.{csproj,fsproj,props,targets}"
              except: *aside
              query: &strict ["$..TreatWarningsAsErrors", "$..MSBuildTreatWarningsAsErrors"]
              matches: (?i)\btrue\b
            - not:
                about: a service in which warnings stay warnings
                some-package:
                  all:
                    - signal: dotnetWebProject
                    - in-repository: *somewhere
                    - not: {path: *project, setting: {key: [TreatWarningsAsErrors, MSBuildTreatWarningsAsErrors], matches: ^true$}}
                    - any:
                        - {path: *project, setting: {key: TreatWarningsAsErrors}}
                        - not: {here-or-above: {path: *imported, except: *inherited, query: *strict}}
        - {about: -warnaserror in Directory.Build.rsp, path: Directory.Build.rsp, text: '(?i)^[^#\n]*[-/]warnaserror(\s|$)'}
        - about: a Cake or NUKE build that makes warnings errors
          path: ["*.cake", cake.cs, "{,_}build/*.cs"]
          text: '^[^/\n]*(MSBuildTreatAllWarningsAs\.Error|\.EnableTreatWarningsAsErrors\(|\.SetTreatWarningsAsErrors\(true\))'
        - all:
            - runs:
                tool: [dotnet, msbuild]
                with:
                  - -warnaserror|--warnaserror|/warnaserror|-warnAsError|--warnAsError|/warnAsError|-WarnAsError|/WarnAsError
                  - -err|/err|-*:treatwarningsaserrors=true|/*:treatwarningsaserrors=true
                  - ...TreatWarningsAsErrors=true
                  - -*:TreatWarningsAsErrors=true|/*:TreatWarningsAsErrors=true|-*:TreatWarningsAsErrors=True|/*:TreatWarningsAsErrors=True
                  - -*=*;TreatWarningsAsErrors=true|/*;TreatWarningsAsErrors=true|-*:TreatWarningsAsErrors=true;*|/*:TreatWarningsAsErrors=true;*
                  - build|test|publish $TreatWarningsAsErrors=true
            # A workflow from elsewhere leaves no doubt where the build itself is in sight.
            - not:
                about: a build in CI, and no script that names the switch
                all:
                  - runs: {tool: dotnet, with: [build, test]}
                  - not:
                      about: a script that names the switch
                      path: ["*.{yml,yaml,sh,bash,ps1,psm1,cmd,bat,mk,toml}", "*{docker,container,make,just,jenkins,earth}file*", package.json, "{build,ci,test}"]
                      text: (?i)warn(ings)?aserror|[-/]err\b
    examples:
      pass:
        - files:
            Api/Api.csproj: *web
            Directory.Build.props: &errors |
              <Project><PropertyGroup><TreatWarningsAsErrors Condition="'$(CI)' != ''">true</TreatWarningsAsErrors></PropertyGroup></Project>
        - files: {.github/workflows/ci.yml: "{on: push, jobs: {a: {steps: [{run: dotnet build -warnaserror}]}}}"}
        - files: {build.cake: settings.TreatAllWarningsAs = MSBuildTreatAllWarningsAs.Error;}
        - files: {.gitlab-ci.yml: "a: {variables: {TreatWarningsAsErrors: 'true'}, script: [dotnet build]}"}
        - files: {.gitlab-ci.yml: "a: {script: ['dotnet build \"-p:Version=2;TreatWarningsAsErrors=true\"', dotnet test]}"}
      fail:
        - files: {Api.csproj: <Project><PropertyGroup><TreatWarningsAsErrors>false</TreatWarningsAsErrors></PropertyGroup></Project>}
        - name: a plain build beside a workflow from elsewhere
          files: {.github/workflows/ci.yml: "{on: push, jobs: {a: {steps: [{run: dotnet build}]}, b: {uses: acme/ci/.github/workflows/review.yml@v1}}}"}
        - name: the service undoes it
          files:
            Directory.Build.props: *errors
            Api/Api.csproj: <Project Sdk="Microsoft.NET.Sdk.Web"><PropertyGroup><TreatWarningsAsErrors>false</TreatWarningsAsErrors></PropertyGroup></Project>
        - name: only in a library
          files: {Core/Core.csproj: *errors, Api/Api.csproj: *web}

  dotnetHealthEndpoint:
    means: >-
      A project has health checks or a health route, itself or through a project that it references. Aspire's service
      defaults count only once their endpoints are mapped, and not only in development.
    detect:
      about: MapHealthChecks, MapDefaultEndpoints or a health route
      any:
        - language: csharp
          role: product
          any:
            - some-file:
                all:
                  - call: [MapHealthChecks, UseHealthChecks, "Map*HealthCheck", "Map*HealthChecks", "Use*HealthCheck", "Use*HealthChecks", "Map*HealthEndpoint*",
                      "Map*HealthCheckEndpoint*", "Use*HealthEndpoint*", "Use*HealthCheckEndpoint*"]
                  - not: &only-in-development
                      about: default endpoints that are mapped only in development
                      path: "*extensions.cs"
                      text: >-
                        (?x) \bMapDefaultEndpoints\([^(){};]*\) \s*\{ (\s*//.*)*
                        \s* if\s*\(\w+\.Environment\.IsDevelopment\(\)\) \s*\{ [^{}]* (\{[^{}]*\}[^{}]*)* \} \s* return\b
            - all:
                - with-references: {call: [MapDefaultEndpoints, "MapDefault*Endpoints"]}
                - not: {with-references: *only-in-development}
            - with-references:
                any:
                  - call: [MapGrpcHealthChecksService, AddHealthActuator, AddAllActuators, MapAllActuators]
                  - about: a route such as /health, /healthz, /health/live, /alive, /readyz or /ping
                    call: [MapGet, MapGroup, MapMethods]
                    argument: &probe (?i)(^|/)_?(health(z|[-_]?checks?)?|(is[-_]?)?(alive|healthy)|livez|readyz|liveness|readiness)(/(a?live(ness)?|ready|readiness|check|status|ping))?/?$|^~?/?(api/)?(v\d/)?(ping|hc)/?$|^~?/(ready|heartbeat|up)/?$
                  # Object mappers have a Map too.
                  - about: Map with such a route
                    some-file:
                      all:
                        - not: {not: {about: a builder of routes, text: 'WebApplication|ApplicationBuilder|Route(Group)?Builder|UseEndpoints'}}
                        - {about: Map with such a route, call: Map, argument: *probe}
                  - {about: an attribute with such a route, annotation: [HttpGet, HttpHead, Route, WolverineGet], argument: *probe}
                  - about: a controller that takes such a route from its name
                    name: [HealthController, HealthzController, HealthCheckController, HealthcheckController, HealthChecksController,
                      LivenessController, PingController]
                  - about: an action that takes such a route from its name
                    path: "{home,system,status}controller.cs"
                    text: (?i)^\s*public [\w<> ]+ (health(z|check)?|ping)(async)?\(\)
                  - about: a FastEndpoints endpoint with such a route
                    some-file: {all: [{derives: EndpointWithoutRequest}, {about: Get with such a route, call: Get, argument: *probe}]}
            - with-references:
                some-file:
                  all:
                    - call: [MapHealthChecks, UseHealthChecks]
                    - not: {name: MapDefaultEndpoints}
            - about: a middleware that answers such a route
              path: ["{program,startup}.cs", "*{health,ping}*.cs"]
              text: '^\s*if \(\w+\.Request\.Path(\.Value)?( == |\??\.Equals\(|\.StartsWithSegments\()"/(health(z|check)?|ping)".*\)\s*\{\s*(await )?\w+\.Response\.'
        - about: a status route that a deployment probes
          all:
            - in-repository:
                about: a probe of /status
                path: &deployment ["*dockerfile*", "*compose*.{yml,yaml}", "{values,deployment}*.{yml,yaml}"]
                text: '^[^#\n]*(curl|wget|path:) .*/status\b'
            - with-references:
                language: csharp
                role: product
                any: [{name: StatusController}, {call: MapGet, argument: &status (?i)(^|/)status$}, {annotation: [HttpGet, Route], argument: *status}]
        - about: health checks that a package serves, and that a deployment probes
          all:
            - in-repository: {about: a probe of /health, path: *deployment, text: '^[^#\n]*(curl|wget|path:) .*/health'}
            - with-references: {language: csharp, role: product, call: AddHealthChecks}
            - not: {in-repository: {language: csharp, role: product, call: [MapHealthChecks, UseHealthChecks]}}
            - &hosted-by-package
              not: {with-references: {language: csharp, role: product, call: [WebApplication.CreateBuilder, WebApplication.CreateSlimBuilder, UseRouting]}}
        - about: health checks that are added to those of a package's host
          language: csharp
          role: product
          all:
            - {path: "{program,startup}.cs", any: [{name: [HealthCheckService, IHealthChecksBuilder]}, {call: AddDbContextCheck}]}
            - not: {with-references: {call: AddHealthChecks}}
            - *hosted-by-package
    examples:
      pass:
        - name: default endpoints outside development
          files:
            Program.cs: app.MapDefaultEndpoints();
            Extensions.cs: |
              static class Extensions {
                static WebApplication MapDefaultEndpoints(this WebApplication app) {
                  // See the guide before these are opened.
                  if (app.Environment.IsDevelopment()) { app.MapOpenApi(); } app.MapHealthChecks("/health");
                  return app;
                }
              }
        - files: {Program.cs: 'app.MapGet("/healthz", () => "up");'}
        - files: {Program.cs: 'var app = WebApplication.Create(); app.Map("/healthz", () => "up");'}
        - files: {Program.cs: 'app.MapGroup("/health").MapGet("/live", () => "up");'}
        - files: {HealthController.cs: 'class HealthController : ApiController { [HttpGet] public string Get() => "up"; }'}
        - name: through a shared project
          package: Api
          files:
            Api/Api.csproj: &shares <Project><ItemGroup><ProjectReference Include="../Host/Host.csproj" /></ItemGroup></Project>
            Host/Host.csproj: <Project />
            Host/Probes.cs: 'static class Probes { static void Map(WebApplication app) => app.MapHealthChecks("/up"); }'
        - files: {HomeController.cs: "class HomeController : Controller {\n  public IActionResult Health() => Ok();\n}"}
        - files: {Program.cs: "if (context.Request.Path == \"/health\")\n{\n  await context.Response.WriteAsync(\"up\");\n}"}
        - files: {StatusController.cs: &status-route "class StatusController : ControllerBase { }", Dockerfile: "FROM shop\nHEALTHCHECK CMD curl -f localhost/status"}
        - name: a host from a package
          files: {Program.cs: AcmeHost.Run(services => services.AddHealthChecks());, chart/values.yaml: &probed "probe:\n  path: /healthz"}
        - files: {Startup.cs: "services.AddAcmeHost(checks => checks.AddDbContextCheck<Shop>());"}
      fail:
        - name: default endpoints only in development
          files:
            Program.cs: app.MapDefaultEndpoints();
            Extensions.cs: |
              static class Extensions {
                static WebApplication MapDefaultEndpoints(this WebApplication app) {
                  // See the guide before these are opened.
                  if (app.Environment.IsDevelopment()) { app.MapHealthChecks("/health"); }
                  return app;
                }
              }
        - files: {Startup.cs: "services.AddHealthChecks().AddDbContextCheck<Shop>();"}
        - {name: a status that nothing probes, files: {StatusController.cs: *status-route}}
        - name: checks that no route serves
          files: {Program.cs: WebApplication.CreateBuilder().Services.AddHealthChecks();, chart/values.yaml: *probed}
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
    means: A project, or one that it references, has an exception handler, a middleware, or a filter for every exception.
    detect:
      about: UseExceptionHandler, or an exception filter or middleware
      with-references:
        language: csharp
        role: product
        any:
          - call: [UseExceptionHandler, UseProblemDetails, UseApiResponseAndExceptionWrapper, AddFriendlyException, AddInjectWithUnifyResult]
          - all:
              - any:
                  - call: ["Use*ExceptionHandl*", "Use*ErrorHandl*", "Use*ExceptionMiddleware", "Use*ErrorMiddleware"]
                  - about: UseMiddleware with a type named for exceptions or errors
                    code: [$_.UseMiddleware<$TYPE>($$$), $_.UseMiddleware(typeof($TYPE))]
                    where:
                      TYPE: {matches: Exception|Error, unless: Validation|Cancel|NotFound}
                  - {about: an exception middleware, path: "*{exception,error}*middleware*.cs", except: {path: "*{validation,cancel,notfound}*"}}
              - not:
                  about: a middleware that catches only some exceptions, or only logs them
                  path: "*{exception,error}*.cs"
                  except: {path: "*{validation,cancel,notfound}*"}
                  some-file:
                    all:
                      - &catches {about: a catch after the next step of the pipeline, text: '\bawait\s+(this\.)?_?([nN]ext\w*|requestDelegate|func)(\.Invoke)?\((\w*([cC]ontext|ctx))?\)[^{}]*\}\s*catch\b'}
                      - any:
                          - not: {about: a catch of every exception, text: '\bcatch\s*(\{|\((System\.)?Exception\b)'}
                          - all:
                              - {about: a catch that throws again, text: '\bthrow;'}
                              - not: {about: an answer, text: 'Response\b|Result|Problem|Handle\w*\('}
          - some-file:
              all:
                - derives: [IExceptionFilter, IAsyncExceptionFilter, ExceptionFilterAttribute]
                - any:
                    - &internal-error {about: an answer with status 500, text: 'InternalServerError|[=(:,?] ?500\b'}
                    - not: {about: a test for one type of exception, text: '\b(is|as|case) (not )?[\w.]*\wException\b|typeof\([\w.]*\wException\)'}
                    - {about: a branch for all other exceptions, text: '\b_ =>|\bdefault:|\belse\s*\{'}
          - {about: "ABP, which brings its own filter", dependency: ["Volo.Abp.AspNetCore.Mvc*", Abp.AspNetCore]}
          - some-file:
              all:
                - about: a catch of every exception around the next step of the pipeline
                  text: \btry\s*\{\s*await\s+(this\.)?_?next(\.Invoke)?\((\w*([cC]ontext|ctx))?\)[^{}]*\}(\s*catch[^{}]*\{[^{}]*\})*?\s*catch\s*(\{|\((System\.)?Exception\b[^)]*\)\s*(\{|when\s*\((!|\w+\s+is\s+not\b)))
                - name: [StatusCode, WriteAsJsonAsync]
                - name: [HttpContext, Response]
          - some-file:
              all:
                - *catches
                - {about: a catch of every exception, text: '\bcatch\s*\((System\.)?Exception\b[^)]*\)\s*\{'}
                - *internal-error
    examples:
      pass:
        - files: {Program.cs: app.UseExceptionHandler();}
        - files: {Api/ExceptionMiddleware.cs: class ExceptionMiddleware;}
        - files: {Program.cs: app.UseMiddleware<GlobalErrorHandler>();}
        - files: {Program.cs: app.UseMiddleware(typeof(GlobalErrorHandler));}
        - files:
            Program.cs: |
              app.Use(async (context, next) => {
                try { await next(context); } catch (Exception) { context.Response.StatusCode = 500; }
              });
        - files: {Faults.cs: "class Faults : IExceptionFilter { void OnException(ExceptionContext c) => c.Result = Report(c.Exception); }"}
        - files: {Faults.cs: "class Faults : IExceptionFilter { void On(ExceptionContext c) => c.Result = c.Exception is GoneException ? Gone() : Status(500); }"}
        - files:
            Gate.cs: |
              class Gate { async Task Invoke(HttpContext context) {
                try { Count(); await _next(context); } catch (Exception) { await Answer(context, HttpStatusCode.InternalServerError); }
              } }
        - files: {Logs.cs: "app.Use(async (context, func) => { try { await func(); } catch (Exception e) { context.Response.StatusCode = 500; } });"}
      fail:
        - files: {Program.cs: services.AddProblemDetails(); app.UseDeveloperExceptionPage();}
        - name: a handler for one type of exception
          files:
            Program.cs: app.UseJsonExceptionHandler();
            JsonExceptions.cs: "app.Use(async (context, next) => { try { await next(); } catch (JsonException) { context.Response.StatusCode = 400; } });"
        - name: a middleware that only logs
          files:
            Program.cs: app.UseMiddleware<ErrorLog>();
            ErrorLog.cs: "class ErrorLog { async Task Invoke(HttpContext context) { try { await _next(context); } catch (Exception e) { Log(e); throw; } } }"
        - name: a filter lets only some exceptions in
          files:
            Program.cs: |
              app.Use(async (context, next) => {
                try { await next(context); } catch (Exception e) when (IsCancelled(e)) { context.Response.StatusCode = 409; }
              });
        - name: a filter for one type of exception
          files: {Faults.cs: "class Faults : IExceptionFilter { void OnException(ExceptionContext c) { if (c.Exception is GoneException) c.Result = Gone(); } }"}
        - files: {Program.cs: app.UseMiddleware<ValidationExceptionMiddleware>();, ValidationExceptionMiddleware.cs: class ValidationExceptionMiddleware;}

  dotnetLogging:
    means: Product code logs through ILogger, the framework's HTTP logging, Serilog, NLog or log4net.
    detect:
      about: ILogger or a logging library in C# product code
      except: *aside
      any:
        - all:
            - not: &own-logger {about: an ILogger of the product's own, role: product, path: ILogger.cs, text: '\binterface ILogger\b'}
            - any:
                - except: {about: the files in which a project template injects a logger, path: ["{error,index,privacy}.cshtml.cs", "{home,weatherforecast}controller.cs"]}
                  some-file:
                    all:
                      - signal: structuredLogging
                      - not: {about: an alias for the ILogger of another library, text: '^using \w+ = [\w.]+\.ILogger;'}
                - {language: csharp, role: product, call: [LogDebug, LogInformation, LogWarning, LogError, LogCritical, UseHttpLogging, UseW3CLogging]}
        - all: [*own-logger, {about: the framework's ILogger<T> beside it, role: product, path: "*.cs", text: '\bILogger<\w'}]
        - {role: product, ecosystem: nuget, dependency: ["NLog*", log4net, ZLogger, Serilog.AspNetCore]}
    examples:
      pass:
        - files: {Program.cs: 'app.Logger.LogInformation("Up");'}
        - files: {Program.cs: app.UseHttpLogging();}
        - files: {Till.cs: class Till(ILogger<Till> log);}
        - files: {ILogger.cs: "interface ILogger { }", Till.cs: class Till(ILogger<Till> log);}
      fail:
        - files: {Program.cs: 'Console.WriteLine("Up");', samples/Till.cs: class Till(ILogger<Till> log);}
        - {name: the logger of a template that nothing calls, files: {Pages/Error.cshtml.cs: class ErrorModel(ILogger<ErrorModel> logger);}}
        - files: {Program.cs: using MinifierLog = Minifier.ILogger;}
        - {name: an ILogger of its own, files: {ILogger.cs: "interface ILogger { }", Till.cs: 'class Till(ILogger log) { void Jam() => log.LogError(1); }'}}

  dotnetTelemetry:
    means: A product project exports traces or metrics through a library, or its image has an agent that does.
    detect:
      about: a dependency on OpenTelemetry or another exporter of traces or metrics
      role: product
      except: *aside
      any:
        - ecosystem: nuget
          dependency:
            - OpenTelemetry.AutoInstrumentation
            - Azure.Monitor.OpenTelemetry*
            - Elastic.OpenTelemetry*
            - Grafana.OpenTelemetry*
            - Honeycomb.OpenTelemetry*
            - Sentry.OpenTelemetry*
            - Splunk.OpenTelemetry*
            - Uptrace.OpenTelemetry
            - AWSXRayRecorder*
            - Jaeger*
            - JustEat.StatsD
            - StatsdClient
            - prometheus-net*
            - Prometheus.Client*
            - App.Metrics*
            - Datadog.Trace*
            - DogStatsD*
            - Elastic.Apm*
            - NewRelic.Agent*
            - SkyAPM.Agent*
            - Amazon.CloudWatch.EMF*
            - AWS.Lambda.Powertools.Metrics*
            - AWS.Lambda.Powertools.Tracing
            - Google.Cloud.Diagnostics.AspNetCore*
            - SerilogTracing*
            - Steeltoe.Management.Prometheus
            - Steeltoe.Management.Tracing*
            - zipkin4net*
        - about: OpenTelemetry with an exporter, and with traces or metrics turned on
          all:
            - ecosystem: nuget
              dependency: [OpenTelemetry.Exporter.OpenTelemetryProtocol, OpenTelemetry.Exporter.Prometheus*, OpenTelemetry.Exporter.Zipkin,
                OpenTelemetry.Exporter.Jaeger, OpenTelemetry.Exporter.Geneva, OpenTelemetry.Exporter.InfluxDB, OpenTelemetry.Exporter.Instana,
                OpenTelemetry.Exporter.Stackdriver]
            - language: csharp
              call: &signals [WithTracing, WithMetrics, AddOpenTelemetryTracing, AddOpenTelemetryMetrics, CreateTracerProviderBuilder, CreateMeterProviderBuilder,
                ConfigureOpenTelemetryTracerProvider, ConfigureOpenTelemetryMeterProvider, AddAspNetCoreInstrumentation]
        - {language: csharp, call: ["AddApplicationInsightsTelemetry*", AddPrometheusExporter, MapPrometheusScrapingEndpoint, UseAzureMonitor, UseMetricServer, UseHttpMetrics]}
        - {about: metrics that are sent to Datadog's agent, language: csharp, call: [DogStatsd.Increment, DogStatsd.Counter, DogStatsd.Gauge, DogStatsd.Timer, DogStatsd.Histogram]}
        - {about: metrics that the code writes in Prometheus' format, language: csharp, text: '^[^/\n]*"# TYPE \S+ (counter|gauge|histogram|summary)\b'}
        - {language: csharp, all: [{call: [UseOtlpExporter, AddOtlpExporter]}, {call: *signals}]}
        # Project templates added the package to many services that never turn it on.
        - about: Application Insights, turned on
          all:
            - {ecosystem: nuget, dependency: "Microsoft.ApplicationInsights*"}
            - {language: csharp, name: ["AddApplicationInsightsTelemetry*", UseApplicationInsights, TelemetryClient, TelemetryConfiguration]}
        - about: an image with an agent that instruments .NET
          path: ["{docker,container}file*", "*.{docker,container}file"]
          text: '^[^#\n]*(OTEL_DOTNET_AUTO_HOME|otel-dotnet-auto|DD_DOTNET_TRACER_HOME|CORECLR_NEWRELIC_HOME|ELASTIC_APM_PROFILER_HOME|datadog-dotnet-apm|liboneagentproc)'
        - about: Sentry with tracing turned on
          all:
            - {ecosystem: nuget, dependency: "Sentry*"}
            - any:
                - {language: csharp, name: [TracesSampleRate, TracesSampler]}
                - {path: "appsettings*.json", setting: {key: Sentry.TracesSampleRate}}
    examples:
      pass:
        - files: {A/Metrics.cs: 'class Metrics { void Write() { page.Append("# TYPE orders counter"); } }'}
        - {name: a client that another package brings, files: {A/Queue.cs: 'class Queue { void Take() { DogStatsd.Increment("taken"); } }'}}
        - files: {Api.csproj: &metrics <Project><ItemGroup><PackageReference Include="prometheus-net" /></ItemGroup></Project>}
        - files: {Dockerfile: "FROM debian:13\nENV OTEL_DOTNET_AUTO_HOME=/otel"}
        - files:
            Api.csproj: &insights <Project><ItemGroup><PackageReference Include="Microsoft.ApplicationInsights.AspNetCore" /></ItemGroup></Project>
            Program.cs: services.AddApplicationInsightsTelemetry();
        - files:
            Api.csproj: &otlp <Project><ItemGroup><PackageReference Include="OpenTelemetry.Exporter.OpenTelemetryProtocol" /></ItemGroup></Project>
            Program.cs: services.AddOpenTelemetry().WithTracing(Export);
        - files: {Program.cs: "services.AddApplicationInsightsTelemetry();"}
      fail:
        - {name: OpenTelemetry for logs alone, files: {Api.csproj: *otlp, Program.cs: logging.AddOpenTelemetry(logs => logs.AddOtlpExporter());}}
        - name: traces that only reach the console
          files:
            Api.csproj: <Project><ItemGroup><PackageReference Include="OpenTelemetry.Exporter.Console" /></ItemGroup></Project>
            Program.cs: services.AddOpenTelemetry().WithTracing(traces => traces.AddConsoleExporter());
        - files: {Api.csproj: *insights, Program.cs: app.Run();}
        - files: {Api.csproj: *web, tests/Load/Load.csproj: *metrics}
        - name: errors and logs alone
          files:
            Api.csproj: <Project><ItemGroup><PackageReference Include="Sentry.AspNetCore;Serilog.Sinks.OpenTelemetry" /></ItemGroup></Project>

  dotnetRelationalDatabase:
    means: The product has a relational database of its own. One that it only queries, and whose schema it nowhere states, is another's.
    detect:
      about: a provider, mapper or driver for a relational database
      role: product
      except: *aside
      any:
        - all:
            - ecosystem: nuget
              dependency:
                - "*EntityFrameworkCore.SqlServer"
                - "*EntityFrameworkCore.Sqlite*"
                - "*EntityFrameworkCore.PostgreSQL"
                - "*EntityFrameworkCore.MySql"
                - "*EntityFrameworkCore.Firebird"
                - "*MySql.EntityFrameworkCore"
                - "*Oracle.EntityFrameworkCore"
                - "*EntityFrameworkCore.Relational"
                - Dapper
                - Dapper.*
                - Npgsql
                - Npgsql.DependencyInjection
                - Aspire.Npgsql
                - MySqlConnector
                - MySql.Data
                - Oracle.ManagedDataAccess*
            - any:
                - {about: an SQL script or project, path: ["*.sql", "*.sqlproj"]}
                - {about: migrations, path: "*.cs", folder: /migrations?/}
                - {language: csharp, derives: "*DbContext"}
                - {language: csharp, call: [EnsureCreated, EnsureCreatedAsync]}
                - &creates-table {about: SQL that creates a table, path: ["*.sql", "*.cs"], text: (?i)\bcreate table\b}
            - &own-schema
              not:
                about: drivers for several servers, and a schema only for the local ones of an Aspire host
                all:
                  - {ecosystem: nuget, dependency: Npgsql}
                  - {ecosystem: nuget, dependency: [MySqlConnector, MySql.Data]}
                  - path: "**/*AppHost/**/*.sql"
                  - not: {except: {path: "**/*AppHost/**"}, any: [{path: "*.sql"}, {language: csharp, derives: "*DbContext"}, *creates-table]}
        - about: a mapper that takes the schema from classes
          ecosystem: nuget
          dependency: [EntityFramework, linq2db*, NHibernate, FluentNHibernate, SqlSugar*, FreeSql*, NPoco, PetaPoco*, RepoDb*, ServiceStack.OrmLite*,
            sqlite-net*, Volo.Abp.EntityFrameworkCore.*]
        # Programs also use these to read databases that are not their own.
        - all:
            - {ecosystem: nuget, dependency: ["*.Data.SqlClient", "*.Data.Sqlite", "*.Data.Sqlite.Core"]}
            - *creates-table
            - *own-schema
    examples:
      pass:
        - files:
            Api.csproj: <Project><ItemGroup><PackageReference Include="Microsoft.EntityFrameworkCore.Sqlite" /></ItemGroup></Project>
            Shop.cs: "class Shop : IdentityDbContext<User> { }"
        - files:
            Api.csproj: &dapper <Project><ItemGroup><PackageReference Include="Dapper" /></ItemGroup></Project>
            db/schema.sql: create table orders ();
        - files:
            Api.csproj: &driver <Project><ItemGroup><PackageReference Include="Microsoft.Data.Sqlite" /></ItemGroup></Project>
            Store.cs: Run("CREATE TABLE orders (id)");
      fail:
        - files: {Api.csproj: <Project><ItemGroup><PackageReference Include="Microsoft.EntityFrameworkCore.Cosmos" /></ItemGroup></Project>}
        - files: {Api.csproj: *driver, Import.cs: Run("SELECT id FROM songs");}
        - name: a tool for its users' databases
          files:
            Api/Api.csproj: <Project><ItemGroup><PackageReference Include="Npgsql" /><PackageReference Include="MySqlConnector" /></ItemGroup></Project>
            Shop.AppHost/init/books.sql: create table books ();
        - {name: the database of another service, files: {Api.csproj: *dapper, Songs.cs: Run("SELECT id FROM songs");}}

  dotnetSchemaVersioned:
    means: >-
      There are migrations, SQL scripts that are named for versions, or an SQL database project. Beside EnsureCreated,
      Entity Framework's migrations count only if something applies them.
    detect:
      all:
        - except: *aside
          any:
            - all:
                - signal: migrations
                - not:
                    about: EnsureCreated, and migrations that only move data
                    role: product
                    all:
                      - {language: csharp, call: [Database.EnsureCreated, Database.EnsureCreatedAsync]}
                      - not:
                          any:
                            - {about: an SQL script, path: "*.sql"}
                            - {language: csharp, derives: [Migration, AutoReversingMigration, ForwardOnlyMigration, DbMigration]}
                            - {about: a migration that alters a table, path: "*.cs", folder: /migrations/, text: (?i)\balter table\b}
            - {about: an SQL database project, role: product, path: "*.sqlproj"}
            - {about: an SQL database project in the SDK style, role: product, path: "*.csproj", text: 'Sdk="(MSBuild\.Sdk\.SqlProj|Microsoft\.Build\.Sql)'}
            - about: SQL scripts that are named for versions, or kept as migrations or upgrades
              role: product
              any:
                - path: ["v[0-9]*.[0-9]*.sql", "[0-9].[0-9]*.sql", "{migrat,upgrade}*[0-9]*.sql"]
                - {path: ["[0-9][0-9][0-9]*.sql", "*[_-][0-9][0-9][0-9]{,[0-9]}.sql"], except: {about: scripts that only fill a new database, folder: 'init|seed|docker'}}
                - {about: SQL scripts in a folder for migrations or upgrades, path: "*.sql", folder: '[/._-](db)?(migrations?|upgrades?)[._-]?(scripts?)?/'}
            - about: C# classes in a Migration folder that alter tables
              role: product
              path: "*.cs"
              folder: '[/._-](db|schema)?(migration|upgrade)s?/'
              text: (?i)\balter table\b
            - about: a class for migrations that alters tables by the schema's version
              role: product
              path: "*{migrat,upgrade,schema}*.cs"
              some-file: {all: [{text: (?i)\balter table\b}, {about: the schema's version, text: '(?i)(user|schema|db|database)_?version'}]}
            - {about: a change log of Liquibase, role: product, path: "*change{,-}log*.{xml,yml,yaml}", text: databaseChangeLog}
            - {about: a migration of Orchard Core or Umbraco, role: product, language: csharp, derives: [DataMigration, MigrationBase]}
        - not:
            about: EnsureCreated in place of migrations that nothing applies
            all:
              - {about: migrations of Entity Framework, role: [product, generated], except: *aside, path: "*ModelSnapshot.cs"}
              - language: csharp
                role: product
                except: *aside
                some-file:
                  all:
                    - call: [Database.EnsureCreated, Database.EnsureCreatedAsync]
                    - not: {about: a database in memory that is opened for it, text: ':memory:.*(\r?\n.*){0,15}EnsureCreated'}
              - not: {language: csharp, role: product, call: [Migrate, MigrateAsync, MigrateUp, PerformUpgrade]}
              - not:
                  about: a command that applies migrations, in a script or the docs
                  path: ["*.{yml,yaml,sh,ps1,cmd,bat,cake,md}", "*{docker,make,just}file*"]
                  text: (?i)\bef (database update|migrations (bundle|script))|efbundle|\b(update-database|script-migration)\b
    examples:
      pass:
        - files: {Db/Db.sqlproj: <Project />}
        - files: {db/v5.2.0.sql: alter table orders add paid bool;}
        - files: {Setup/MigrationScripts/SqlServer/orders.sql: alter table orders add paid bit;}
        - files: {Data/AddOrders.cs: "class AddOrders : Migration { }"}
        - files: {Api/Scripts/002.Orders.sql: alter table orders add paid bool;}
        - files: {Data/Upgrades/V2.cs: Run("ALTER TABLE orders ADD paid bool");}
        - files:
            Data/Migrations/Add.cs: &ef "class Add : Migration { }"
            Data/Migrations/ShopModelSnapshot.cs: &snapshot // <auto-generated />
            Seed.cs: &created db.Database.EnsureCreated();
            Program.cs: db.Database.Migrate();
        - files: {Data/Migrations/Add.cs: *ef, Data/Migrations/ShopModelSnapshot.cs: *snapshot, Seed.cs: *created, deploy.sh: dotnet ef migrations bundle}
        - files: {Data/Migrations/Add.cs: *ef, Data/Migrations/ShopModelSnapshot.cs: *snapshot, Seed.cs: *created, docs/upgrade.md: Run `dotnet ef database update`.}
        - files: {Data/Migrator.cs: 'if (SchemaVersion < 2) Run("ALTER TABLE orders ADD paid bool");'}
        - files: {Api/Database/shop-1002.sql: alter table orders add paid bool;}
        - name: EnsureCreated for a database in memory
          files:
            Data/Migrations/Add.cs: *ef
            Data/Migrations/ShopModelSnapshot.cs: *snapshot
            Program.cs: "var db = Open(\"DataSource=:memory:\");\ndb.Database.EnsureCreated();"
      fail:
        - files: {Program.cs: db.Database.EnsureCreated();, samples/Data/AddOrders.cs: "class AddOrders : Migration { }", db/init.sql: ""}
        - {name: migrations that nothing applies, files: {Data/Migrations/Add.cs: *ef, Data/Migrations/ShopModelSnapshot.cs: *snapshot, Program.cs: *created}}
        - {name: migrations of settings alone, files: {Migrations/MoveSettings.cs: class MoveSettings;, Program.cs: *created}}
        - files: {docker/initdb/001_schema.sql: create table orders ();}

  dotnetServiceTests:
    means: Tests outside samples run the service or its real dependencies, in the same process or from end to end.
    detect:
      except: {about: samples, role: sample, except: {about: a test suite, folder: '/test_?suite/'}}
      any:
        - all:
            - signal: integrationTests
            - not:
                about: tests that are only named for integration, and use EF Core's database in memory
                language: csharp
                role: test
                all:
                  - {about: a database in memory in integration tests, call: UseInMemoryDatabase, folder: integration|functional}
                  - not:
                      about: a test server or a database server
                      name: ["*WebApplicationFactory*", TestServer, UseTestServer, Testcontainers, DistributedApplicationTestingBuilder,
                        UseNpgsql, UseSqlServer, UseMySql]
        - language: csharp
          role: test
          any:
            - name: [AlbaHost, AppFixture, "*WebApplicationFactory*", AbpAspNetCoreIntegratedTestBase, DistributedApplicationFactory]
            - import: [Microsoft.Playwright, OpenQA.Selenium, PuppeteerSharp, Respawn, Mongo2Go, EphemeralMongo, MysticMind.PostgresEmbed,
                Ductus.FluentDocker, Squadron]
            - about: test code in a folder or project named for end-to-end tests
              folder: '[./_-](e2e|end-?(to|2)-?end)(tests?)?[./]'
            - {about: a test that migrates a database, call: [Database.Migrate, Database.MigrateAsync]}
            - about: a test that starts a web host
              some-file:
                all:
                  - call: [UseStartup, ConfigureWebHostDefaults, UseKestrel, UseUrls, WebApplication.CreateBuilder, WebApplication.CreateSlimBuilder]
                  - call: [Start, StartAsync, RunAsync]
        - about: tests that connect to a database which CI starts
          all:
            - about: a database in a pipeline
              path: ["/.github/workflows/*", /.gitlab-ci.yml, "*azure-pipelines*"]
              text: ^[^#\n]*(image:|docker run |uses:).*\b(postgres|mysql|mariadb|mongo|redis|mssql)
            - runs: {purpose: test, ecosystem: nuget}
            - about: a test that connects to one
              language: csharp
              role: test
              any:
                - creates: [MongoClient, NpgsqlConnection, MySqlConnection, SqlConnection]
                - call: [UseNpgsql, UseSqlServer, UseMySql, ConnectionMultiplexer.Connect, ConnectionMultiplexer.ConnectAsync]
        - about: tests on SQLite, which the product uses too
          all:
            - {language: csharp, role: test, call: UseSqlite}
            - {language: csharp, role: product, call: UseSqlite}
            - {language: csharp, role: test, annotation: ["*Fact", "*Theory", Test, TestCase, TestMethod]}
        - about: acceptance, system or API tests that CI runs beside containers
          all:
            - about: C# code in a folder for acceptance, system, smoke or API tests
              language: csharp
              role: test
              folder: '[./_-](acceptance|system|smoke|api)[._-]?tests?[./]'
              except: {about: the unit tests of a project named Api, folder: '\.api\.tests?/'}
            - {runs: {tool: [docker, docker-compose], with: [compose up, up], counts: ever}}
        - about: browser or API tests in a pipeline that starts the service
          all:
            - about: browser or API tests
              path: ["{playwright,cypress}*.config.*", cypress.json, "*postman*.json", "*.{hurl,bru}", "**/{k6,postman,newman}/**"]
            - some-file:
                all:
                  - runs: {tool: [cypress, playwright, newman, k6, hurl, bru], without: install*, counts: ever}
                  - any:
                      - runs: {tool: dotnet, with: [run, watch, "*.dll"], counts: ever}
                      - runs: {tool: [docker, docker-compose], with: [compose up, up, run -d|--detach], counts: ever}
        - about: browser tests, and no front end that could run without the service
          all:
            - {about: browser tests, path: ["{playwright,cypress}*.config.*", cypress.json]}
            - signal: dotnetWebProject
            - not: {ecosystem: npm, dependency: [react, preact, vue, svelte, solid-js, lit, "@angular/core", vite, next, nuxt, astro, "@docusaurus/core"]}
        - about: browser tests that start the service
          path: "{playwright,cypress}.config.*"
          text: \bdotnet (run|watch|\S+\.dll)\b
    examples:
      pass:
        - files: {tests/Shop.Tests/Host.cs: "class Host : WebApplicationFactory<Program> { }"}
        - files: {Shop.Tests/E2E/Checkout.cs: class Checkout;}
        - files: {tests/Shop.Tests/Checkout.cs: using Microsoft.Playwright;}
        - files: {tests/Shop.Tests/Host.cs: "new WebHostBuilder().UseKestrel().UseStartup<Startup>().Build().Start();"}
        - files: {ui/playwright.config.ts: "export default {webServer: {command: 'dotnet run --project ../Api'}};"}
        - files: {.gitlab-ci.yml: "e2e: {script: ['dotnet run --project Api &', npx cypress run]}", ui/cypress.config.ts: ""}
        - {name: browser tests of pages that the service renders, files: {Site/Site.csproj: *web, e2e/cypress.config.ts: ""}}
        - files:
            Suite.ApiTests/Orders.cs: class Orders;
            .gitlab-ci.yml: "test: {script: [docker compose up -d, dotnet test]}"
        - files: {.gitlab-ci.yml: "e2e: {script: [docker compose up -d, npx playwright test]}", ui/playwright.config.ts: ""}
        - files: {tests/Shop.Tests/Store.cs: db.Database.Migrate();}
        - files:
            tests/Shop.Tests/Store.cs: &sqlite options.UseSqlite(file);
            tests/Shop.Tests/Orders.cs: "class Orders { [Fact] void Saves() {} }"
            Shop/Program.cs: *sqlite
        - files:
            TestSuite/Suite.ApiTests/Suite.ApiTests.csproj: <Project />
            TestSuite/Suite.ApiTests/Orders.cs: class Orders;
            .gitlab-ci.yml: "test: {script: [docker compose up -d, dotnet test]}"
        - files:
            tests/Store/OrderTests.cs: 'class OrderTests { object client = new MongoClient(); }'
            .github/workflows/ci.yml: |
              on: push
              jobs:
                a:
                  steps:
                    - run: docker run -d mongo:8
                    - run: dotnet test
      fail:
        - files:
            .gitlab-ci.yml: "ui: {script: [dotnet build, npx cypress run]}"
            Api/Api.csproj: *web
            ui/cypress.config.ts: ""
            ui/package.json: '{"dependencies": {"vue": "3.5.0"}}'
        - name: no tests, and a workflow from elsewhere
          files: {.github/workflows/ci.yml: "{on: push, jobs: {a: {uses: acme/ci/.github/workflows/deploy.yml@v1}}}"}
        - files: {Suite.ApiTests/Orders.cs: class Orders;, tests/Shop.Tests/Wiring.cs: WebApplication.CreateBuilder().Build();}
        - files: {tests/Shop.Tests/Prices.cs: class Prices;, samples/tests/Shop.FunctionalTests/Checkout.cs: class Checkout;}
        - {name: SQLite in place of the real database, files: {tests/Shop.Tests/Store.cs: *sqlite, Shop/Program.cs: options.UseNpgsql(address);}}
        - files: {tests/Shop.IntegrationTests/Slice.cs: options.UseInMemoryDatabase(name);}
        - {name: a helper and no test, files: {tests/Shop.Tests/Store.cs: *sqlite, Shop/Program.cs: *sqlite}}

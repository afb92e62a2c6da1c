format: 1
signals:
  dotnetProject:
    means: There is a .NET project or solution file.
    detect:
      about: a .NET project or solution
      path: ["*.sln", "*.slnx", "*.csproj"]
    examples:
      pass:
        - files: {src/Api/Api.csproj: <Project />}
      fail:
        - files: {script.cs: class Script;}

  domainLayer:
    means: A folder or project with the segment Domain holds product code.
    detect:
      about: C# product code in a folder or project named Domain
      language: csharp
      role: product
      segment: Domain
    examples:
      pass:
        - name: a dotted project
          files: {src/Shop.Domain/Order.cs: record Order;}
        - name: a suffix in lower case
          files: {orders-domain/Order.cs: record Order;}
        - name: a project whose folder has another name
          files: {src/Core/Shop.Domain.csproj: <Project />, src/Core/Order.cs: record Order;}
      fail:
        - name: longer words
          files:
            src/DomainEvents/Paid.cs: record Paid;
            part-2-domain-modelling/Order.cs: record Order;
        - name: only tests
          files:
            checks/Shop.Domain.UnitTests/Shop.Domain.UnitTests.csproj: <Project />
            checks/Shop.Domain.UnitTests/OrderTests.cs: class OrderTests;
        - name: only build output
          files:
            src/Api/Api.csproj: <Project />
            src/Api/obj/Domain/Info.cs: class Info;

  applicationLayer:
    means: A folder or project with the segment Application holds product code.
    detect:
      about: C# product code in a folder or project named Application
      language: csharp
      role: product
      segment: Application
    examples:
      pass:
        - files: {src/Orders/Application/PlaceOrder.cs: class PlaceOrder;}
      fail:
        - files: {src/ApplicationCore/PlaceOrder.cs: class PlaceOrder;}
        - files: {Tests/Application/PlaceOrderTests.cs: class PlaceOrderTests;}

  infrastructureLayer:
    means: A folder or project with the segment Infrastructure or Infra holds product code.
    detect:
      about: C# product code in a folder or project named Infrastructure or Infra
      language: csharp
      role: product
      segment: [Infrastructure, Infra]
    examples:
      pass:
        - files: {src/Shop.Infra.Mail/Sender.cs: class Sender;}
      fail:
        - name: deployment scripts
          files: {infra/main.bicep: param location string}

  modularDotnet:
    means: A .NET project or solution has domain, application and infrastructure layers.
    detect:
      all:
        - signal: dotnetProject
        - signal: domainLayer
        - signal: applicationLayer
        - signal: infrastructureLayer
    examples:
      pass:
        - files:
            Shop.slnx: <Solution />
            Domain/Order.cs: record Order;
            Application/PlaceOrder.cs: class PlaceOrder;
            Infrastructure/Orders.cs: class Orders;
      fail:
        - name: a layer is missing
          files:
            Shop.slnx: <Solution />
            Domain/Order.cs: record Order;
            Infrastructure/Orders.cs: class Orders;

  endpointLayer:
    means: Product code keeps its HTTP endpoints in controllers, endpoint classes or files of their own.
    detect:
      language: csharp
      role: product
      any:
        - about: a class that derives from a controller or an endpoint base class
          derives:
            - Controller
            - ControllerBase
            - ApiController
            - ODataController
            - AbpController
            - AbpControllerBase
            - Endpoint
            - EndpointWithoutRequest
            - EndpointWithMapping
            - WithActionResult
            - CarterModule
            - ICarterModule
        - about: routes mapped outside Program.cs and Startup.cs
          call: [MapGet, MapPost, MapPut, MapPatch, MapDelete, MapMethods]
          except: {path: [Program.cs, Startup.cs]}
        - about: code in a Controllers or Endpoints folder
          folder: /(controllers|endpoints)/
    examples:
      pass:
        - name: a controller with a primary constructor
          files:
            Api/Orders.cs: "public class Orders(IClock clock) : Microsoft.AspNetCore.Mvc.ControllerBase { }"
        - name: a generic endpoint class
          files: {Api/Pay.cs: "class Pay : Endpoint<Request, Reply> { }"}
        - name: minimal API routes in their own file
          files:
            Api/OrderRoutes.cs: |
              static class OrderRoutes { static void Map(IEndpointRouteBuilder app) => app.MapPost("/orders", Place); }
        - files: {Api/Endpoints/Orders.cs: class Orders;}
      fail:
        - name: routes in Program.cs and health checks elsewhere
          files:
            Api/Program.cs: app.MapGet("/", () => "up");
            Api/Probes.cs: |
              static class Probes { static void Map(WebApplication app) => app.MapHealthChecks("/live"); }
        - name: a type argument is no base class
          files: {Api/Filter.cs: "class Filter : Rule<Controller> { ControllerBase current; }"}

  apiVersioning:
    means: Product code declares a route, group or prefix that starts with api/v and a version.
    detect:
      about: a route, group or prefix under api/v<number> in C# product code
      language: csharp
      role: product
      any:
        - about: an attribute with a route that starts with api/v and a digit or a parameter
          annotation:
            - Route
            - RouteAttribute
            - RoutePrefix
            - HttpGet
            - HttpPost
            - HttpPut
            - HttpPatch
            - HttpDelete
            - WolverineGet
            - WolverinePost
          argument: &versioned (?i)^~?/?api/v[0-9{]
        - about: a mapped route, group or path base that starts with api/v and a digit or a parameter
          call: [MapGroup, MapGet, MapPost, MapPut, MapPatch, MapDelete, MapMethods, UsePathBase]
          argument: *versioned
        - about: a conventional route that starts with api/v and a digit or a parameter
          call: [MapControllerRoute, MapAreaControllerRoute, MapHttpRoute, MapRoute]
          any-argument: *versioned
        - about: a RouteAttribute built with a route that starts with api/v and a digit or a parameter
          creates: RouteAttribute
          argument: *versioned
        - about: a RoutePrefix that starts with api/v and a digit or a parameter
          code: $_.Endpoints.RoutePrefix = $PREFIX
          where: {PREFIX: {string: *versioned}}
        - some-file:
            all:
              - derives: [Endpoint, EndpointWithoutRequest, EndpointWithMapping, Group, CarterModule]
              - about: an endpoint or group configured with a route that starts with api/v and a digit or a parameter
                call: [Get, Post, Put, Patch, Delete, Routes, Configure, base]
                argument: *versioned
        - some-file:
            all:
              - derives: RouteAttribute
              - about: a base constructor that is passed a route that starts with api/v and a digit or a parameter
                call: base
                argument: *versioned
        - some-file:
            all:
              - derives: IRouteTemplateProvider
              - about: a Template that starts with api/v and a digit or a parameter
                code: [Template = $ROUTE, public $_ Template => $ROUTE;]
                where: {ROUTE: {string: *versioned}}
    examples:
      pass:
        - name: a version placeholder
          files:
            Api/Orders.cs: |
              [ApiController]
              [Route("/api/v{v:apiVersion}/orders")]
              class Orders : ControllerBase { }
        - name: constants built from constants, in a file of another name
          files:
            Api/Orders.cs: |
              class Orders { [HttpGet(ApiRoutes.Orders.List)] public void List() { } }
            Contracts/Paths.cs: |
              static class ApiRoutes {
                  const string Root = "api", Unused = "x";
                  const string Version = "v2";
                  const string Base = Root + "/" + Version;
                  public static class Health { public const string List = "health"; }
                  public static class Orders { public const string List = $"{Base}/orders"; }
              }
        - name: an interpolated static property
          files:
            Api/Program.cs: app.MapGroup($"{Prefixes.Public}/orders");
            Api/Prefixes.cs: |
              static class Prefixes { public static string Public { get; } = "api/v{version:apiVersion}"; }
        - name: a conventional route with named arguments
          files:
            Api/Program.cs: |
              app.MapControllerRoute(name: "api", pattern: "api/v1/{controller}");
        - name: an endpoint class that configures its own route
          files:
            Api/Pay.cs: |
              class Pay : Endpoint<Request> { public override void Configure() { Post("/api/v1/payments"); } }
        - name: a route attribute of the project's own
          files:
            Api/V3Attribute.cs: |
              class V3Attribute : RouteAttribute { public V3Attribute(string name) : base($"api/v3/{name}") { } }
        - name: an attribute that provides the route template
          files:
            Api/V3Attribute.cs: |
              class V3Attribute : Attribute, IRouteTemplateProvider { public string? Template => $"api/v{Major}/[controller]"; }
      fail:
        - name: addresses that are only called
          files:
            Web/Rates.cs: |
              interface IRates { [Get("/api/v1/rates")] Task Load(); }
              class Rates { Task Load() => client.Get("api/v1/rates"); }
        - name: a versioned constant that no route uses
          files:
            Api/Paths.cs: |
              static class Paths {
                  public static class Ours { public const string Root = "api/orders"; }
                  public static class Theirs { public const string Root = "api/v1/rates"; }
              }
            Api/Program.cs: app.MapGroup(Paths.Ours.Root);
        - name: a word that only starts with v
          files: {Api/Program.cs: 'app.MapGet("api/vouchers", List);'}

  openApi:
    means: Product code registers or serves an OpenAPI document.
    detect:
      about: a call such as AddOpenApi or AddSwaggerGen in C# product code
      language: csharp
      role: product
      call:
        - AddOpenApi
        - MapOpenApi
        - UseOpenApi
        - AddOpenApiDocument
        - AddSwaggerGen
        - AddAbpSwaggerGen*
        - AddSwaggerDocument
        - SwaggerDocument
        - UseSwagger
        - UseSwaggerGen
        - MapSwagger
    examples:
      pass:
        - files: {Api/Program.cs: builder.Services.AddSwaggerGen(options => options.EnableAnnotations());}
        - name: inside a conditional in a call chain
          files:
            Api/Program.cs: |
              builder.Services
              #if DEBUG
                  .AddOpenApi()
              #endif
                  .AddControllers();
      fail:
        - name: a declaration, a comment and a disabled region
          files:
            Api/Docs.cs: |
              static class Docs {
                  static void AddOpenApi(this IServiceCollection services) {
                      Log("AddSwaggerGen()"); /* services.AddOpenApi(); */
              #if false
              #if DEBUG
                      services.AddSwaggerGen();
              #else
                      services.AddOpenApi();
              #endif
              #endif
                  }
              }

  problemDetails:
    means: Product code registers, builds or returns Problem Details.
    detect:
      about: AddProblemDetails, a new ProblemDetails or a Problem(…) result in C# product code
      language: csharp
      role: product
      any:
        - call: [AddProblemDetails, UseProblemDetails, Create*ProblemDetails, Problem, ValidationProblem]
        - creates: "*ProblemDetails"
        - derives: "*ProblemDetails"
    examples:
      pass:
        - files: {Api/Program.cs: 'app.MapGet("/", () => TypedResults.Problem("closed"));'}
        - files: {Api/Errors.cs: "class Errors { object Of() => new ValidationProblemDetails { Status = 400 }; }"}
        - name: a target-typed new
          files: {Api/Errors.cs: "class Errors { void Of() { ProblemDetails body = new() { Status = 400 }; } }"}
        - files: {Api/OutOfStock.cs: "class OutOfStock : ProblemDetails { }"}
      fail:
        - name: declared for documentation, and read
          files:
            Api/Orders.cs: |
              class Orders {
                  [ProducesResponseType(typeof(ProblemDetails), 400)]
                  void Get() { ProblemDetails body = reply.Read<ProblemDetails>(); route.ProducesProblem(404); }
              }

  jwtBearer:
    means: Product code registers validation of bearer tokens.
    detect:
      about: a call such as AddJwtBearer in C# product code
      language: csharp
      role: product
      any:
        - call:
            - AddJwtBearer
            - AddAbpJwtBearer
            - AddAuthenticationJwtBearer
            - AddJWTBearerAuth
            - AddKeycloakJwtBearer
            - AddKeycloakWebApi*
            - AddMicrosoftIdentityWebApi*
            - AddOktaWebApi
            - AddAuth0ApiAuthentication
            - AddIdentityServerAuthentication
            - AddIdentityServerJwt
            - AddLocalApiAuthentication
            - AddLocalApi
            - UseJwtBearerAuthentication
            - UseIdentityServerAuthentication
        - call: AddValidation
          receiver: [AddOpenIddict, OpenIddictBuilder]
    examples:
      pass:
        - files: {Api/Program.cs: "services.AddAuthentication()?.AddJwtBearer();"}
        - files: {Api/Program.cs: services.AddOpenIddict().AddCore(Store).AddValidation(o => o.UseAspNetCore());}
      fail:
        - name: opaque tokens, the scheme's name and model validation
          files:
            Api/Program.cs: |
              services.AddAuthentication(JwtBearerDefaults.AuthenticationScheme).AddBearerToken();
              services.AddValidation();

  authorizationPolicies:
    means: Product code defines an authorization policy, handler or policy provider.
    detect:
      about: an authorization policy, handler or policy provider in C# product code
      language: csharp
      role: product
      any:
        - derives:
            - AuthorizationHandler
            - IAuthorizationHandler
            - IAuthorizationPolicyProvider
            - DefaultAuthorizationPolicyProvider
        - call: AddPolicy
          receiver: [AddAuthorization*, AuthorizationOptions, AuthorizationBuilder]
    examples:
      pass:
        - name: in the options lambda
          files:
            Api/Program.cs: |
              services.AddCors().AddAuthorization(options => {
                  foreach (var role in roles) options.AddPolicy(role, p => p.RequireRole(role));
              });
        - name: on a builder held in a variable
          files:
            Api/Program.cs: |
              var access = services.AddAuthorizationBuilder();
              access.AddPolicy("staff", Staff);
        - name: on a typed parameter
          files:
            Api/Access.cs: |
              static class Access { static void Add(AuthorizationOptions o) => o.AddPolicy("staff", Staff); }
        - files: {Api/Program.cs: 'services.Configure<AuthorizationOptions>(o => o.AddPolicy("staff", Staff));'}
        - files: {Api/Owner.cs: "class Owner : AuthorizationHandler<IsOwner, Order> { }"}
      fail:
        - name: other kinds of policy in the same chain
          files:
            Api/Program.cs: |
              services.AddAuthorization(o => { })
                  .AddOutputCache(o => o.AddPolicy("short", Short))
                  .AddCors(o => { o.AddPolicy("site", Site); });

  defaultDeny:
    means: Product code sets the authorization fallback policy.
    detect:
      about: an authorization FallbackPolicy that is set in C# product code
      language: csharp
      role: product
      any:
        - about: a FallbackPolicy that is set to something other than null or default
          code:
            - $_.FallbackPolicy = $POLICY
            - $_.FallbackPolicy ??= $POLICY
            - FallbackPolicy = $POLICY
            - $_.SetFallbackPolicy($POLICY)
          where: {POLICY: {unless: "^(policy: )?(null|default)!?$"}}
        - call: AddFallbackPolicy
          receiver: [AddAuthorization*, AuthorizationBuilder]
    examples:
      pass:
        - files: {Api/Program.cs: services.AddAuthorization(o => o.FallbackPolicy = o.DefaultPolicy);}
        - files: {Api/Program.cs: 'services.AddAuthorizationBuilder().AddFallbackPolicy("members", Members);'}
        - files: {Api/Program.cs: "var options = new AuthorizationOptions { FallbackPolicy = members };"}
      fail:
        - name: cleared, read, or only the default policy
          files:
            Api/Program.cs: |
              services.AddAuthorizationBuilder().SetFallbackPolicy(null).SetDefaultPolicy(members);
              var current = options.FallbackPolicy;
        - name: a resilience policy
          files: {Api/Program.cs: services.AddHttpClient("rates").AddFallbackPolicy(cached);}

  postgresEfCore:
    means: A product project uses Entity Framework Core with PostgreSQL.
    detect:
      role: product
      any:
        - about: a dependency on Npgsql's Entity Framework Core provider
          ecosystem: nuget
          dependency:
            - Npgsql.EntityFrameworkCore.PostgreSQL*
            - Aspire.Npgsql.EntityFrameworkCore.PostgreSQL
            - Aspire.Azure.Npgsql.EntityFrameworkCore.PostgreSQL
            - Volo.Abp.EntityFrameworkCore.PostgreSql
        - language: csharp
          call: [UseNpgsql, AddNpgsqlDbContext]
    examples:
      pass:
        - name: inherited through two props files
          files:
            Directory.Build.props: |
              <Project><ItemGroup><PackageReference Include="Npgsql.EntityFrameworkCore.PostgreSQL" /></ItemGroup></Project>
            src/Directory.Build.props: |
              <Project>
                <Import Project="$([MSBuild]::GetPathOfFileAbove('Directory.Build.props', '$(MSBuildThisFileDirectory)../'))" />
              </Project>
            src/Data/Data.csproj: <Project />
        - files: {Api/Program.cs: builder.AddNpgsqlDbContext<Orders>("orders");}
      fail:
        - name: the driver alone
          files:
            Data/Data.csproj: <Project><ItemGroup><PackageReference Include="Npgsql" /></ItemGroup></Project>
        - name: handed to test projects only
          files:
            Directory.Build.props: |
              <Project>
                <ItemGroup Condition="$(MSBuildProjectName.EndsWith('.Tests'))">
                  <PackageReference Include="Npgsql.EntityFrameworkCore.PostgreSQL" />
                </ItemGroup>
              </Project>
            Data/Data.csproj: <Project />
            Data.Tests/Data.Tests.csproj: <Project />

  migrations:
    means: Changes to the database schema are versioned migrations.
    detect:
      role: product
      any:
        - about: a class that derives from Migration
          language: csharp
          derives: [Migration, AutoReversingMigration, ForwardOnlyMigration, DbMigration]
        - about: C# or SQL files in a Migrations folder
          path: ["*.cs", "*.sql"]
          folder: /migrations/
        - about: SQL scripts run by DbUp, Evolve, Flyway or Grate
          all:
            - {about: an SQL script, path: "*.sql"}
            - any:
                - {ecosystem: nuget, dependency: [dbup*, Evolve, grate, grate.*]}
                - path: [flyway.conf, flyway.toml, "V[0-9]*__*.sql"]
                - {path: dotnet-tools.json, query: "$.tools['grate', 'evolve.tool', 'dbup-cli']"}
    examples:
      pass:
        - files: {Data/AddOrders.cs: "partial class AddOrders : Migration { }"}
        - files: {db/migrations/001_orders.sql: create table orders ();}
        - files:
            Db/Db.csproj: <Project><ItemGroup><PackageReference Include="dbup-postgresql" /></ItemGroup></Project>
            Db/Scripts/001_orders.sql: create table orders ();
      fail:
        - name: a schema script that nothing versions
          files:
            db/schema.sql: create table orders ();
            docs/migrations/v2.md: How to upgrade.

  healthChecks:
    means: Product code registers or maps health checks.
    detect:
      language: csharp
      role: product
      call: [AddHealthChecks, MapHealthChecks, UseHealthChecks]
    examples:
      pass:
        - files: {Api/Program.cs: app.MapHealthChecks("/ready");}
        - name: a shared test framework whose condition only a build can decide
          files:
            Directory.Build.props: |
              <Project><ItemGroup Condition="'$(WithTests)' == 'true'"><PackageReference Include="xunit" /></ItemGroup></Project>
            Api/Api.csproj: <Project />
            Api/Program.cs: services.AddHealthChecks();
      fail:
        - name: in a project that says it is a test
          files:
            Smoke/Smoke.csproj: <Project><PropertyGroup><IsTestProject>True</IsTestProject></PropertyGroup></Project>
            Smoke/Host.cs: services.AddHealthChecks();
        - name: a longer name
          files: {Api/Program.cs: services.AddHealthChecksUI();}

  structuredLogging:
    means: Product code logs through ILogger, LoggerMessage or Serilog.
    detect:
      language: csharp
      role: product
      name: [ILogger, LoggerMessage, Serilog, UseSerilog, AddSerilog]
    examples:
      pass:
        - files: {Api/Till.cs: class Till(ILogger<Till> log);}
        - files: {Api/Program.cs: using Serilog.Events;}
      fail:
        - files:
            Api/Till.cs: |
              /// <summary>Should use <see cref="ILogger"/>.</summary>
              class Till { void Open() => Console.WriteLine("no ILogger here"); }

  integrationTests:
    means: Tests are named for integration, or run against a test server or containers.
    detect:
      language: csharp
      role: test
      any:
        - about: a test that uses WebApplicationFactory, TestServer, Testcontainers or Aspire's testing builder
          name:
            - WebApplicationFactory
            - TestServer
            - UseTestServer
            - Testcontainers
            - DistributedApplicationTestingBuilder
        - about: test code in a folder or project named for integration or functional tests
          folder: &integration '(integration|integrated|functional)[._/-]?test|tests?[._/-]?(integration|functional)[./]'
    examples:
      pass:
        - files: {tests/Shop.FunctionalTests/Checkout.cs: class Checkout;}
        - files: {Tests/Integration/Checkout.cs: class Checkout;}
        - files: {tests/Shop.Tests/Database.cs: using Testcontainers.PostgreSql;}
      fail:
        - name: unit tests of integration events
          files: {tests/Shop.Tests/IntegrationEvents/PaidTests.cs: class PaidTests;}
        - name: product code
          files: {src/Integration/TestServer.cs: class TestServer;}

  architectureTests:
    means: Tests check the dependencies between layers.
    detect:
      language: csharp
      role: test
      any:
        - about: a test that uses NetArchTest or ArchUnitNET
          any:
            - name: [NetArchTest, ArchUnitNET]
            - dependency: [NetArchTest.*, TngTech.ArchUnitNET*]
        - about: test code in a folder or project named for architecture tests
          folder: &architecture '[._/-]arch(itecture|itectural)?[._-]?tests?[._/-]|tests?[._/-]arch(itecture)?/'
          except:
            about: tests of a product that is named after its architecture
            folder: (clean|onion|hexagonal|slice)[._-]architecture[._-]tests?[._/-]
    examples:
      pass:
        - files: {tests/Shop.ArchTests/Layers.cs: class Layers;}
        - files: {tests/Shop.Tests/Layers.cs: using static ArchUnitNET.Fluent.ArchRuleDefinition;}
      fail:
        - name: architecture in the product's name
          files:
            tests/Onion.Architecture.Tests/OrderTests.cs: class OrderTests;
            tests/Shop.Architecture.UnitTests/OrderTests.cs: class OrderTests;
            tests/SearchTests/Query.cs: class Query;

  unitTests:
    means: Some tests run without a test server and outside the slower suites.
    detect:
      language: csharp
      role: test
      any:
        - about: a test that needs no test server, outside the integration and end-to-end suites
          except:
            - {about: integration tests, folder: *integration}
            - about: acceptance, end-to-end and load tests
              folder: '(acceptance|e2e|end-?(to|2)-?end|[._/-](load|performance|ui))[._/-]?test|[._/-](acceptance|e2e|end-?to-?end)[./]|tests?[._/-](load|performance)[./]'
            - about: architecture tests
              folder: *architecture
              except: {folder: (clean|onion|hexagonal|slice)\.architecture\.tests?/}
          some-file:
            all:
              - annotation: ["*Fact", "*Theory", Test, TestCase, TestCaseSource, TestMethod, DataTestMethod]
              - not:
                  reaches: [WebApplicationFactory, TestServer, UseTestServer, DistributedApplicationTestingBuilder, AlbaHost]
        - about: test code in a folder or project named for unit tests
          folder: '(?-i:Unit|[._/-]unit)[._-]?tests?[._/-]|tests?[._/-]unit[./]'
    examples:
      pass:
        - files: {tests/Shop.UnitTests/Builders.cs: class Builders;}
        - name: one plain test beside server tests
          files:
            tests/Shop.Tests/App.cs: "class App : WebApplicationFactory<Program> { }"
            tests/Shop.Tests/Routes.cs: "class Routes(App app) { [Fact] public void Answer() { } }"
            tests/Shop.Tests/Prices.cs: "class Prices { [Theory, InlineData(1)] public void Round(int n) { } }"
      fail:
        - name: every test goes through a server from a shared project
          files:
            tests/Kit/Kit.csproj: <Project />
            tests/Kit/App.cs: "class App : WebApplicationFactory<Program> { }"
            tests/Web/Web.csproj: <Project><ItemGroup><ProjectReference Include="..\Kit\Kit.csproj" /></ItemGroup></Project>
            tests/Web/Suite.cs: "abstract class Suite : IClassFixture<App> { }"
            tests/Web/Routes.cs: "class Routes : Suite { [Fact] public void Answer() { } }"
        - files: {tests/Shop.E2E/Checkout.cs: "class Checkout { [Test] public void Pays() { } }"}

  forbiddenNestAbsent:
    means: No package.json depends on NestJS.
    detect:
      not: {ecosystem: npm, dependency: "@nestjs/*"}
    examples:
      pass:
        - files:
            package.json: '{"description": "not @nestjs/core"}'
            node_modules/kit/package.json: '{"dependencies": {"@nestjs/core": "11"}}'
      fail:
        - files: {api/package.json: '{"peerDependencies": {"@nestjs/common": "11"}}'}

  forbiddenNextAbsent:
    means: No package.json depends on Next.js, and there is no Next.js configuration.
    detect:
      not:
        any:
          - {ecosystem: npm, dependency: next}
          - {about: a next.config file, path: next.config.*}
    examples:
      pass:
        - files: {package.json: '{"dependencies": {"next-tick": "1"}}'}
      fail:
        - files: {site/next.config.mjs: "export default {};"}
        - name: under an alias
          files: {package.json: '{"dependencies": {"framework": "npm:next@15.1.0"}}'}

  reactWeb:
    means: A web package depends on React, and nothing depends on Next.js.
    detect:
      all:
        - about: a package.json that depends on react and is not for React Native alone
          some-package:
            all:
              - {ecosystem: npm, dependency: react}
              - any:
                  - not: {ecosystem: npm, dependency: react-native}
                  - {ecosystem: npm, dependency: react-dom}
        - not: {ecosystem: npm, dependency: next}
    examples:
      pass:
        - name: a web app beside a mobile one
          files:
            mobile/package.json: '{"dependencies": {"react": "19", "react-native": "0.81"}}'
            web/package.json: '{"dependencies": {"react": "19"}}'
      fail:
        - files: {mobile/package.json: '{"dependencies": {"react": "19", "react-native": "0.81"}}'}
        - files:
            docs/package.json: '{"dependencies": {"next": "15"}}'
            web/package.json: '{"dependencies": {"react": "19", "react-dom": "19"}}'

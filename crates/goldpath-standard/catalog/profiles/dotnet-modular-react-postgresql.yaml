format: 1
id: dotnet-modular-react-postgresql
name: Modular .NET with React and PostgreSQL
version: 2.0.0
description: >-
  One deployable ASP.NET Core service split into layered business modules, which stores its data in
  PostgreSQL and serves a React client through a versioned HTTP API.

stack-signals: [modularDotnet, reactWeb, postgresEfCore]

rules:
  - id: stack.no-nestjs
    workflow: migrate-framework
    severity: blocking
    signal: forbiddenNestAbsent
    description: No package depends on NestJS.
    why: A second server framework needs its own authentication, logging and upgrades, and the two drift apart.
    fix: Port the NestJS handlers to ASP.NET Core, then drop every @nestjs/* package.

  - id: stack.no-nextjs
    workflow: migrate-framework
    severity: blocking
    signal: forbiddenNextAbsent
    description: No package depends on Next.js or configures it.
    why: Next.js brings a server of its own, where logic and data access can grow outside the API's safeguards.
    fix: Build the client as static React files (with Vite, say), then delete the next package and next.config.*.

  - id: architecture.modular-dotnet
    severity: blocking
    signal: modularDotnet
    description: A .NET solution has all three layers, Domain, Application and Infrastructure.
    why: The other rules assume this shape, and it lets anyone who knows one service find their way in the next.
    fix: Give each module a Domain, an Application and an Infrastructure project or folder, and sort its code into them.

  - id: architecture.domain
    severity: required
    signal: domainLayer
    description: Business rules have a Domain project or folder.
    why: Rules that know nothing of HTTP or SQL can be tested in milliseconds and outlive any framework.
    fix: Move entities, value objects and their invariants into Domain, and let it reference no other layer.

  - id: architecture.application
    severity: required
    signal: applicationLayer
    description: Use cases have an Application project or folder.
    why: A use case written once can be called from an endpoint, a job or a test, with the same checks each time.
    fix: Move each command and query handler into Application, with interfaces for what it needs from outside.

  - id: architecture.infrastructure
    severity: required
    signal: infrastructureLayer
    description: Code that talks to other systems has an Infrastructure project or folder.
    why: When drivers and SDKs stay in one layer, replacing or upgrading one leaves the business code alone.
    fix: Move the DbContext, repositories and clients of other services into Infrastructure.

  - id: api.endpoints
    severity: required
    signal: endpointLayer
    description: HTTP handlers live in controllers or endpoint files, outside the start-up code.
    why: Routes that pile up in Program.cs belong to no module, and their access rules are hard to review.
    fix: Give each module its own controllers or endpoint classes that read the request and call one use case.

  - id: api.version-v1
    severity: blocking
    signal: apiVersioning
    description: Routes carry their version in the path, as in /api/v1.
    why: Clients cannot all upgrade at once. A version in the path lets an old and a new contract run side by side.
    fix: Put the routes below a prefix, with app.MapGroup("/api/v1") or [Route("api/v1/[controller]")].

  - id: api.openapi
    severity: required
    signal: openApi
    description: The service generates an OpenAPI document.
    why: Typed clients and checks for breaking changes both need a description that is generated from the code.
    fix: Call builder.Services.AddOpenApi() and app.MapOpenApi().

  - id: api.problem-details
    severity: required
    signal: problemDetails
    description: Errors are returned as Problem Details.
    why: With one error format (RFC 9457), a client handles the failures of every endpoint in one place.
    fix: Call builder.Services.AddProblemDetails() and app.UseExceptionHandler(), and return Results.Problem(...) for expected errors.

  - id: security.jwt
    severity: required
    signal: jwtBearer
    description: Callers are identified by validated JWT bearer tokens.
    why: The framework's handler checks signature, issuer, audience and expiry. Home-made checks tend to miss one.
    fix: Call AddAuthentication().AddJwtBearer(...) with your identity provider's Authority and this API's Audience.

  - id: security.policies
    severity: required
    signal: authorizationPolicies
    description: Access rules are defined as authorization policies.
    why: A named policy states once who may do what. Role checks copied into handlers soon disagree.
    fix: Define each permission with AddAuthorizationBuilder().AddPolicy(...), and name it in RequireAuthorization or [Authorize].

  - id: security.default-deny
    severity: blocking
    signal: defaultDeny
    description: An endpoint with no access rule of its own refuses anonymous callers.
    why: ASP.NET Core serves such an endpoint to anyone, so one forgotten attribute publishes data.
    fix: Call AddAuthorizationBuilder().SetFallbackPolicy(...) with RequireAuthenticatedUser(), and mark public endpoints AllowAnonymous.

  - id: database.postgresql-efcore
    severity: required
    signal: postgresEfCore
    description: Data is stored in PostgreSQL through Entity Framework Core.
    why: With one database and one mapper, every service shares its backup, tuning and migration practice.
    fix: Reference Npgsql.EntityFrameworkCore.PostgreSQL and register the DbContext with UseNpgsql(...).

  - id: database.migrations
    severity: required
    signal: migrations
    description: The schema is built by migrations kept in the repository.
    why: A schema that is edited by hand differs between environments, and nobody can review or replay the change.
    fix: Run "dotnet ef migrations add Initial", commit the result, and apply migrations when you deploy.

  - id: frontend.react
    severity: blocking
    signal: reactWeb
    description: The web client is a React application, and not a Next.js one.
    why: Components, tooling and people move between products only when the clients share a framework.
    fix: Add a web package that depends on react and react-dom, and keep next out of every package.

  - id: quality.unit-tests
    workflow: generate-tests
    severity: required
    signal: unitTests
    description: There are unit tests.
    why: Tests that need no server or database run on every edit and point at the rule that broke.
    fix: Add a UnitTests project (dotnet new xunit) and start with the invariants in Domain.

  - id: quality.integration-tests
    workflow: generate-tests
    severity: required
    signal: integrationTests
    description: There are integration tests.
    why: Routing, serialization, authorization and SQL fail only when the real parts run together.
    fix: Add an IntegrationTests project that calls the API through WebApplicationFactory, on a throwaway PostgreSQL.

  - id: quality.architecture-tests
    severity: recommended
    signal: architectureTests
    description: Tests check which layer may depend on which.
    why: Boundaries wear away one convenient reference at a time, and reviewers miss some of them.
    fix: With NetArchTest or ArchUnitNET, assert that Domain references neither Application nor Infrastructure.

  - id: operations.health-checks
    severity: required
    signal: healthChecks
    description: The service reports its health.
    why: A load balancer or orchestrator can route around a broken instance only if the instance says so.
    fix: Call builder.Services.AddHealthChecks() with a database check, and app.MapHealthChecks("/health").

  - id: operations.structured-logging
    severity: required
    signal: structuredLogging
    description: Logging goes through ILogger or Serilog.
    why: During an incident, events with named fields can be filtered by order, user or trace. Plain text cannot.
    fix: Inject ILogger<T> and log with templates, as in logger.LogInformation("Paid {OrderId}", id).

stack:
  backend: ASP.NET Core on .NET 10
  frontend: React
  database: PostgreSQL
  architecture: Modular monolith

optional-capabilities:
  - Live updates with SignalR
  - Spatial data with PostGIS
  - Tenant isolation with row-level security
  - A mobile client in Flutter
  - Adapters for further OpenID Connect providers

principles:
  - Agree on the API before writing either side of it.
  - Cut modules where the business has seams.
  - Keep everything closed until someone opens it on purpose.
  - Ship nothing that cannot be watched in production.
  - Automate a step only with a way to check it and a way to undo it.

policies:
  architecture:
    title: Modules and layers
    decisions:
      - Deploy one process. A module becomes a service only for a measured reason, such as load or release pace.
      - Name each module after the part of the business that it serves.
      - References point inwards, from HTTP and Infrastructure to Application, and from there to Domain.
      - A module reaches another through its published use cases, never through its tables.
      - Endpoints and UI components translate; they decide nothing.
  api:
    title: The HTTP API
    decisions:
      - Resources live below /api/v1. A change that breaks a client goes to the next version.
      - The generated OpenAPI document is the contract, and its diff is part of the review.
      - Every error is a Problem Details body; a validation error names its fields.
      - Every list has a maximum page size.
      - A request that a client may repeat takes an idempotency key.
      - Push channels only announce changes. Clients make changes over HTTP.
  security:
    title: Identity and access
    decisions:
      - An OpenID Connect provider signs users in. The service only validates its tokens.
      - Each permission is a named policy, and each anonymous endpoint is marked as such.
      - Secrets come from the environment and can be replaced without a build.
      - Logs hold no token, password or personal data.
      - A second person reviews changes to access rules, tenancy or the handling of personal data.
  database:
    title: Stored data
    decisions:
      - Each table has one owning module, which maps it with Entity Framework Core.
      - One use case is one transaction.
      - Only migrations change the schema, and the previous release must still run on the result.
      - Large data changes run in batches that can be resumed.
      - An index or an extension comes with the query that needs it.
  frontend:
    title: The web client
    decisions:
      - The client is React and strict TypeScript, built to static files.
      - Folders follow features; shared components come from one library.
      - API calls go through a client generated from the OpenAPI document.
      - Each screen says when it is waiting, has nothing to show or has failed.
      - Each screen works by keyboard and on a narrow display.
  testing:
    title: What is tested where
    decisions:
      - Business rules and use cases get unit tests that touch no network or disk.
      - Endpoints and queries get integration tests against a real PostgreSQL.
      - The direction of references gets an architecture test.
      - The few journeys that the product cannot do without get browser tests.

recipes:
  create-system:
    title: Start a service
    steps:
      - Write down the first module's purpose, who signs users in, and whether tenants share the database.
      - Create the solution with a host project and that module's three layers.
      - In the host, set up token validation, the fallback policy, Problem Details, OpenAPI and health checks.
      - Add the DbContext and its first migration.
      - Carry one use case all the way from a React screen through /api/v1 to the database.
      - Add the three test projects and run the default gate in CI.
    doneWhen:
      - A fresh clone builds, migrates an empty database and passes its tests.
      - The profile's check reports no failing rule.
  add-api-module:
    title: Add a module
    steps:
      - List the data that the module owns and the use cases that it offers.
      - Write its Domain types with their unit tests.
      - Write its Application handlers, then the Infrastructure behind their interfaces.
      - Map its routes below /api/v1, each with a policy.
      - Add its assemblies to the architecture tests.
    doneWhen:
      - Integration tests show an allowed call, a refused call and an invalid call.
      - The OpenAPI diff holds additions only.
  add-react-feature:
    title: Add a feature to the client
    steps:
      - Regenerate the API client.
      - Build the screens in one feature folder, with their waiting, empty and failed states.
      - Hide what the user may not do, and confirm that the API refuses it too.
      - Test the main path as a user would take it.
    doneWhen:
      - The type check and the tests pass.
      - The feature can be used without a mouse.
  add-database-migration:
    title: Change the schema
    steps:
      - Change the model, generate the migration and read its SQL.
      - Split a rename or removal over two releases, adding in the first and dropping in the second.
      - Time it on data of production size and note the locks that it takes.
      - Get approval for anything that loses data or blocks writes.
    doneWhen:
      - It applies both to an empty database and to the last release's.
      - The pull request says how to go back.

gates:
  default:
    title: What a change must pass
    pullRequest:
      - The server and the client build with no lint or format findings.
      - All three kinds of test pass, on a database built by the migrations.
      - The OpenAPI document has no breaking change within a version.
      - Code and dependency scans report nothing new.
    deployment:
      - The artifact is the one that CI built and tested for this commit.
      - Migrations finish before the new version starts.
      - An instance gets traffic only once its health check passes.
    releaseEvidence:
      - The commit, its test run and who approved it.
      - The migrations that ran, and the way back.

using Bookshop.Api;
using Bookshop.Application;
using Bookshop.Infrastructure;
using Microsoft.AspNetCore.Authorization;
using Microsoft.EntityFrameworkCore;

var builder = WebApplication.CreateBuilder(args);
builder.Services.AddDbContext<IShelf, Shelf>(db => db.UseNpgsql(builder.Configuration["Database"]));
builder.Services.AddOpenApi();
builder.Services.AddProblemDetails();
builder.Services.AddAuthentication().AddJwtBearer();
builder.Services.AddAuthorizationBuilder()
    .SetFallbackPolicy(new AuthorizationPolicyBuilder().RequireAuthenticatedUser().Build())
    .AddPolicy("staff", policy => policy.RequireRole("staff"));
// A comment is no evidence: builder.Services.AddHealthChecks();

var app = builder.Build();
app.MapOpenApi();
app.MapBooks();
app.Run();

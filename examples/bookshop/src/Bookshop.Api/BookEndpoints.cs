using Bookshop.Application;

namespace Bookshop.Api;

internal static class BookEndpoints
{
    public static void MapBooks(this IEndpointRouteBuilder app) =>
        app.MapGroup(Routes.Books).MapGet("/{id:guid}", Find);

    private static async Task<IResult> Find(Guid id, IShelf shelf, ILogger<Program> log)
    {
        log.LogInformation("Looking up book {BookId}", id);
        return await shelf.Find(id) is { } book ? Results.Ok(book) : Results.NotFound();
    }
}

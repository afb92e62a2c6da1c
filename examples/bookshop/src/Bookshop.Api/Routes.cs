namespace Bookshop.Api;

internal static class Routes
{
    private const string Root = "/api/v1";
    public const string Books = Root + "/books";
}

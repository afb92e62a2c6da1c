namespace Bookshop.Domain;

public sealed record Book(Guid Id, string Title, int Copies)
{
    public bool IsInStock => Copies > 0;
}

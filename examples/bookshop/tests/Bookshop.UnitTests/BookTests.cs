using Bookshop.Domain;
using Xunit;

public class BookTests
{
    [Fact]
    public void A_book_without_copies_is_out_of_stock() =>
        Assert.False(new Book(Guid.NewGuid(), "Atlas", Copies: 0).IsInStock);
}

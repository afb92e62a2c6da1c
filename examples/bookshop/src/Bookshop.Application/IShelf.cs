using Bookshop.Domain;

namespace Bookshop.Application;

public interface IShelf
{
    ValueTask<Book?> Find(Guid id);
}

using Bookshop.Application;
using Bookshop.Domain;
using Microsoft.EntityFrameworkCore;

namespace Bookshop.Infrastructure;

public sealed class Shelf(DbContextOptions<Shelf> options) : DbContext(options), IShelf
{
    public DbSet<Book> Books => Set<Book>();

    public ValueTask<Book?> Find(Guid id) => Books.FindAsync(id);
}
